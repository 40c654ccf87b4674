import { Badge, Button, Flex, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { UnknownPayoutView, SuspenseView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { usePagedData } from '../../../data/cache/useData.ts';
import { suspenseQuery, unknownPayoutsQuery } from '../../../data/queries/operator.ts';
import { useUser } from '../../../data/session/session.ts';
import { Loaded, ShowMore } from '../../../ui/feedback/Loaded.tsx';
import { formatDollars, shortAddress } from '../../../ui/text/format.ts';
import { venueName } from '../../../venue/look.ts';
import { ActionButton, Setback, type Action } from '../../community/index.ts';
import { AccountFinder } from '../AccountFinder.tsx';
import { Ago, Card, Cards, Details } from '../cards.tsx';
import { Amount, OnChain, OnChainFacts, Section } from './parts.tsx';

type Payer = { accountId: string } | { depositSignature: string };

function chargeAction(
  payout: UnknownPayoutView,
  label: string,
  source: string,
  payer: Payer,
): Action {
  const { txSignature } = payout;
  return {
    label,
    title: 'Settle this payout',
    subject: `Up to ${formatDollars(payout.unsettled)} from ${source}`,
    effect:
      'The USDC has already left the treasury. This takes it off the books too, as far as there is money to take, and nobody can undo that.',
    submitLabel: 'Charge it',
    done: 'Payout charged',
    isSevere: true,
    async send(reason) {
      const input = { txSignature, reason, ...payer };
      const { unsettled } = await api.call('POST /api/operator/strays/:txSignature/settle', input);
      return unsettled === '0'
        ? null
        : new Setback(`${formatDollars(unsettled)} is still unsettled`);
    },
  };
}

const chargeAccount = (
  payout: UnknownPayoutView,
  { id, handle }: { id: string; handle: string },
): Action => chargeAction(payout, `Charge @${handle}`, `the cash of @${handle}`, { accountId: id });

function HeldTransfer({
  payout,
  held,
}: {
  payout: UnknownPayoutView;
  held: SuspenseView;
}): ReactNode {
  const { txSignature: depositSignature, sender } = held;
  const name = `${formatDollars(held.amount)} from ${sender ? shortAddress(sender) : 'several wallets'}`;
  return (
    <Flex align="center" wrap="wrap" gap="2">
      {name}
      {sender !== null && sender === payout.recipient && <Badge size="sm">Same wallet</Badge>}
      <ActionButton
        ms="auto"
        action={chargeAction(payout, 'Charge this transfer', `the ${name}`, { depositSignature })}
      />
    </Flex>
  );
}

function OtherPayers({ payout }: { payout: UnknownPayoutView }): ReactNode {
  const user = useUser();
  const suspense = usePagedData(suspenseQuery, { dust: false });
  return (
    <Stack gap="3" pt="3" borderTopWidth="1px">
      <Text textStyle="proportional" color="fg.muted">
        To cover it yourself, charge your own cash, or send USDC to the treasury with no memo and
        charge that transfer once it shows here.
      </Text>
      {user && (
        <ActionButton
          alignSelf="start"
          action={chargeAction(payout, 'Charge my own cash', 'your own cash', {
            accountId: user.id,
          })}
        />
      )}
      <Loaded query={suspense} what="the transfers in suspense" rows={1}>
        {(transfers) =>
          transfers.map((held) => <HeldTransfer key={held.id} payout={payout} held={held} />)
        }
      </Loaded>
      <ShowMore list={suspense}>Show more transfers</ShowMore>
      {payout.wasWithdrawal && (
        <AccountFinder actionsFor={(account) => [chargeAccount(payout, account)]} />
      )}
    </Stack>
  );
}

function UnknownPayoutCard({ payout }: { payout: UnknownPayoutView }): ReactNode {
  const [isChoosing, setChoosing] = useState(false);
  const { account, wasWithdrawal, unsettled } = payout;
  const isOpen = unsettled !== '0';
  const head = (
    <>
      <Amount value={payout.amount} />
      <Details>
        <Badge size="sm" colorPalette={isOpen ? 'no' : 'yes'}>
          {isOpen ? `${formatDollars(unsettled)} to settle` : 'Settled'}
        </Badge>
        <span>{wasWithdrawal ? 'A withdrawal' : `Not sent by ${venueName()}`}</span>
        {account && <span>To @{account.handle}</span>}
        <span>
          Found <Ago time={payout.createdAt} />
        </span>
      </Details>
    </>
  );
  const actions = isOpen && (
    <>
      {account && wasWithdrawal && <ActionButton action={chargeAccount(payout, account)} />}
      <Button
        size="sm"
        variant="outline"
        aria-expanded={isChoosing}
        onClick={() => setChoosing(!isChoosing)}
      >
        {isChoosing ? 'Cancel' : 'Choose who pays'}
      </Button>
    </>
  );
  return (
    <Card head={head} actions={actions}>
      <OnChainFacts>
        <OnChain label="Wallet" kind="address" value={payout.recipient} />
        <OnChain label="Signature" kind="tx" value={payout.txSignature} />
      </OnChainFacts>
      {isOpen && isChoosing && <OtherPayers payout={payout} />}
    </Card>
  );
}

const TEXTS = {
  open: {
    title: 'Unknown payouts',
    about:
      'USDC that left the treasury with no record in the books, such as a withdrawal made after the backup that was restored.',
  },
  settled: {
    title: 'Settled payouts',
    about: 'These were unknown to the books, and now are in them.',
  },
};

/** Most Hunches never have one, so it shows only when there are some. */
export function UnknownPayouts({ settled }: { settled: boolean }): ReactNode {
  const list = usePagedData(unknownPayoutsQuery, { settled });
  if (!list.data?.length && (settled || !list.error)) return null;
  return (
    <Section {...TEXTS[settled ? 'settled' : 'open']}>
      <Cards list={list} what="the payouts" empty={null}>
        {(payout) => <UnknownPayoutCard key={payout.id} payout={payout} />}
      </Cards>
    </Section>
  );
}
