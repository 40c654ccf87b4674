import { Box, chakra, Span, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import type { MarketView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { stakesQuery } from '../../data/queries/resolution.ts';
import { useSite } from '../../data/queries/site.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { Problem } from '../../ui/feedback/Problem.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { TextField } from '../../ui/forms/TextField.tsx';
import { useNow } from '../../ui/hooks/useNow.ts';
import { FormSheet, type MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import { formatDateTime } from '../../ui/text/format.ts';
import { PriceEvidence } from '../prices/index.ts';
import { ProposalSummary } from './ProposalSummary.tsx';
import { readResult } from './resultDraft.ts';
import { ResultFields } from './ResultFields.tsx';
import { RulesSummary } from './RulesSummary.tsx';
import { describeWait, payoutsOf } from './rulingOutlook.ts';
import { Stakes } from './Stakes.tsx';
import { useResultForm } from './useResultForm.ts';
import { finalVerdict, openProposal, verdictOf } from './verdict.ts';

const ACTIONS = {
  winner: 'Resolve market',
  split: 'Resolve as a split',
  void: 'Void this market',
  reject: 'Reject the proposal',
};

function announce(market: MarketView): void {
  const verdict = finalVerdict(market);
  if (verdict) {
    toast.success({ title: 'Market resolved', description: `The result is ${verdict.label}.` });
    return;
  }
  const proposal = openProposal(market);
  if (proposal) {
    const description = `It is ${verdictOf(market, proposal).label}, and pays when its wait is over.`;
    toast.success({ title: 'Ruling made', description });
    return;
  }
  const description =
    market.status === 'active' ? 'Trading has reopened.' : 'The market waits for a new result.';
  toast.success({ title: 'Proposal rejected', description });
}

function AfterRejection({ market }: { market: MarketView }): ReactNode {
  return (
    <Text color="fg.muted" textStyle="proportional">
      {Date.parse(market.endDate) > useNow()
        ? `Trading reopens until ${formatDateTime(market.endDate)}.`
        : 'The end date has passed, so trading stays closed until there is a new result.'}
    </Text>
  );
}

interface FinalityProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  invalid: boolean;
}

function Finality({ checked, onChange, invalid }: FinalityProps): ReactNode {
  return (
    <Box spaceY="1.5">
      <chakra.label
        display="flex"
        gap="3"
        p="3"
        borderRadius="control"
        bg="warning.subtle"
        cursor="pointer"
        textStyle="proportional"
      >
        <chakra.input
          type="checkbox"
          checked={checked}
          aria-invalid={invalid}
          onChange={({ target }) => onChange(target.checked)}
          flexShrink="0"
          boxSize="4"
          mt="0.5"
          accentColor="brand.solid"
        />
        <span>
          <Span fontWeight="semibold" color="warning.fg">
            This is final.
          </Span>{' '}
          Holders are paid at once, and nobody can undo it.
        </span>
      </chakra.label>
      <Problem>{invalid ? 'Tick the box to confirm.' : undefined}</Problem>
    </Box>
  );
}

/** An operator's decision on a market, whether or not a result is proposed. */
export function RulingDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  // The tick holds only for the result that it was given to.
  const [confirmed, setConfirmed] = useState<string>();
  const form = useResultForm(market, (answer) => {
    setConfirmed(undefined);
    announce(answer);
    onClose();
  });
  const { draft, winner } = form;
  const result = JSON.stringify([market.id, draft.kind, draft.winnerId, draft.cents]);
  const isRejection = draft.kind === 'reject';
  const isConfirmed = confirmed === result;
  const proposal = openProposal(market);
  const stakes = useData(stakesQuery, { marketId: market.id }, { enabled: open });
  const { terms } = readResult(market, draft);
  const payouts = payoutsOf(market, terms);
  const wait = describeWait(market, terms, {
    site: useSite().data,
    stakes: stakes.data,
    now: useNow(),
  });
  const isRecused = stakes.data?.isRecused ?? false;

  function consequence(): ReactNode {
    if (isRecused) {
      return (
        <Notice status="warning" title="Another operator decides">
          A holder has objected to your ruling.
        </Notice>
      );
    }
    if (isRejection) return <AfterRejection market={market} />;
    if (wait) return <Notice status="neutral">{wait}</Notice>;
    return (
      <Finality
        checked={isConfirmed}
        onChange={(checked) => setConfirmed(checked ? result : undefined)}
        invalid={form.isSubmitted && !isConfirmed}
      />
    );
  }

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Rule on this market"
      market={market}
      onSubmit={() => form.submit(isRejection || isConfirmed || wait !== undefined)}
      request={form.request}
      submitLabel={winner ? `Resolve as ${winner}` : ACTIONS[draft.kind]}
      submitProps={{ disabled: isRecused }}
      beforeSubmit={consequence()}
    >
      <RulesSummary market={market} />
      <PriceEvidence market={market} />
      {proposal && <ProposalSummary market={market} proposal={proposal} />}
      <ResultFields market={market} form={form} canReject={proposal !== null || isRejection} />
      {payouts && (
        <Loaded query={stakes} what="who gains and loses" rows={2} rowHeight="8">
          {(loaded) => <Stakes stakes={loaded} payouts={payouts} />}
        </Loaded>
      )}
      <TextField
        label="Reason"
        helper="Everyone sees it on the market, with your handle. Link to your source."
        limit={MAX_LENGTH.evidence}
        control={form.control}
        name="evidence"
        required="Give your reason."
      />
    </FormSheet>
  );
}
