import { Button, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { useSearchParams } from 'react-router-dom';
import { MAX_PASTED_LENGTH } from '#shared/accounts/pasted';
import { accountPath, type FindingKind } from '#shared/support';
import type { FindingView, TraceView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { useData } from '../../../data/cache/useData.ts';
import { traceQuery } from '../../../data/queries/support.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { RequestForm } from '../../../ui/forms/RequestForm.tsx';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { shortAddress } from '../../../ui/text/format.ts';
import { ActionButton, type Action } from '../../community/index.ts';
import { AccountFinder } from '../AccountFinder.tsx';
import { assignAction } from '../actions.ts';
import { OnChain, OnChainFacts } from '../treasury/parts.tsx';

const HEADLINES: Record<FindingKind, [string, 'success' | 'warning' | 'neutral']> = {
  credited: ['Credited', 'success'],
  suspense: ['In suspense', 'warning'],
  dust: ['Dust', 'warning'],
  spent: ['Used for an unknown payout', 'warning'],
  missed: ['Arrived, and not yet credited', 'warning'],
  not_final: ['Not final yet', 'neutral'],
  unknown: ['Unknown to this node', 'neutral'],
  failed: ['Failed', 'neutral'],
  other_token: ['Another token', 'neutral'],
  no_token: ['No USDC moved', 'neutral'],
  other_recipient: ['Paid to someone else', 'neutral'],
  unwatched: ['Not a deposit address', 'warning'],
  internal: ['Between our own wallets', 'neutral'],
  payout: ['A payout', 'neutral'],
};

function recordAction(txSignature: string): Action {
  return {
    label: 'Credit it now',
    title: 'Credit this deposit',
    subject: `Transaction ${shortAddress(txSignature)}`,
    effect:
      'It goes to whomever the chain says owns it, or else into suspense. It cannot be credited twice.',
    submitLabel: 'Credit the deposit',
    done: 'Deposit recorded',
    send: (reason) => api.call('POST /api/operator/transfer/record', { txSignature, reason }),
  };
}

interface FindingProps {
  finding: FindingView;
  txSignature: string;
  onCheck: () => void;
}

function Finding({ finding, txSignature, onCheck }: FindingProps): ReactNode {
  const { kind, answer, nextStep, account, suspense } = finding;
  const [title, status] = HEADLINES[kind];
  const actions = [
    kind === 'missed' && (
      <ActionButton key="record" variant="solid" action={recordAction(txSignature)} />
    ),
    (kind === 'not_final' || kind === 'unknown') && (
      <Button key="check" size="sm" variant="outline" onClick={onCheck}>
        Check again
      </Button>
    ),
    account && (
      <LinkButton key="account" size="sm" variant="outline" to={accountPath(account.id)}>
        Open the account
      </LinkButton>
    ),
  ].filter(Boolean);
  return (
    <Stack gap="3">
      <Notice status={status} title={title} action={actions.length > 0 && actions}>
        <Text textStyle="proportional" overflowWrap="anywhere">
          {answer}
        </Text>
        <Text textStyle="proportional" mt="1">
          {nextStep}
        </Text>
      </Notice>
      {suspense && (
        <>
          <OnChainFacts>
            <OnChain label="From" value={suspense.sender} kind="address" />
            <OnChain label="Memo" value={suspense.memo} />
          </OnChainFacts>
          <AccountFinder actionsFor={(owner) => [assignAction(suspense, owner)]} />
        </>
      )}
    </Stack>
  );
}

function Answer({ txSignature }: Pick<TraceView, 'txSignature'>): ReactNode {
  const query = useData(traceQuery, { txSignature });
  return (
    <Panel
      as="section"
      aria-label="Answer"
      display="grid"
      gridTemplateColumns="minmax(0, 1fr)"
      gap="4"
    >
      <OnChainFacts>
        <OnChain label="Signature" value={txSignature} kind="tx" />
      </OnChainFacts>
      <Loaded query={query} what="the transaction" rows={1} rowHeight="24">
        {({ findings }) =>
          findings.map((finding, place) => (
            <Finding
              key={place}
              {...{ finding, txSignature }}
              onCheck={() => void query.refetch()}
            />
          ))
        }
      </Loaded>
    </Panel>
  );
}

export function DepositTrace(): ReactNode {
  const [params, setParams] = useSearchParams();
  const shown = params.get('tx');
  const form = useForm({ defaultValues: { txSignature: '' } });

  async function ask(pasted: { txSignature: string }): Promise<void> {
    const trace = await api.call('GET /api/operator/transfer', pasted);
    const { txSignature } = trace;
    traceQuery.setData({ txSignature }, trace);
    setParams({ tab: 'deposits', tx: txSignature }, { replace: true });
    form.reset();
  }
  return (
    <Stack gap="4">
      <Panel title="Where is my deposit?">
        <RequestForm
          form={form}
          onSubmit={ask}
          submitLabel="Find out"
          submitProps={{ size: 'md', alignSelf: { sm: 'start' } }}
        >
          <TextField
            label="Signature or link"
            rows={2}
            helper="Paste what the trader sent. An exchange may call it the transaction ID or hash."
            limit={MAX_PASTED_LENGTH}
            control={form.control}
            name="txSignature"
            required="Paste a signature or a link."
            autoCapitalize="none"
            spellCheck={false}
          />
        </RequestForm>
      </Panel>
      {shown && <Answer key={shown} txSignature={shown} />}
    </Stack>
  );
}
