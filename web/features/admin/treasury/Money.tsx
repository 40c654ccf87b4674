import { Badge, Button, Flex, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { DUST_BELOW } from '#shared/limits';
import { toDecimal } from '#shared/money';
import type { HeldWithdrawalView, PendingWithdrawalView, SuspenseView } from '#shared/views';
import { useData, usePagedData } from '../../../data/cache/useData.ts';
import {
  heldQueueQuery,
  pendingWithdrawalsQuery,
  suspenseQuery,
  treasuryQuery,
  workloadQuery,
} from '../../../data/queries/operator.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { formatDateTime, formatDollars } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';
import { venueName } from '../../../venue/look.ts';
import { ActionButton } from '../../community/index.ts';
import { AccountFinder } from '../AccountFinder.tsx';
import { assignAction, retryAction, rulingAction } from '../actions.ts';
import { Ago, Card, Cards, Details, Empty } from '../cards.tsx';
import { BringBack, ColdStorage } from './ColdStorage.tsx';
import { OtherTokens } from './OtherTokens.tsx';
import { Fees } from '../Fees.tsx';
import { Amount, OnChain, OnChainFacts, Section } from './parts.tsx';
import { decisionAction } from './payoutDecision.ts';
import { Treasury } from './Treasury.tsx';
import { UnknownPayouts } from './UnknownPayouts.tsx';

function SuspenseCard({ transfer }: { transfer: SuspenseView }): ReactNode {
  const [isChoosing, setChoosing] = useState(false);
  const head = (
    <>
      <Amount value={transfer.amount} />
      <Details>
        <span>
          Arrived <Ago time={transfer.createdAt} />
        </span>
        {!transfer.sender && <span>From several wallets</span>}
      </Details>
    </>
  );
  const toggle = (
    <Button
      size="sm"
      variant="outline"
      aria-expanded={isChoosing}
      onClick={() => setChoosing(!isChoosing)}
    >
      {isChoosing ? 'Cancel' : 'Find its owner'}
    </Button>
  );
  return (
    <Card head={head} actions={toggle}>
      <OnChainFacts>
        <OnChain label="Sender" kind="address" value={transfer.sender} />
        <OnChain label="Signature" kind="tx" value={transfer.txSignature.replace(/:.*/, '')} />
        <OnChain label="Memo" value={transfer.memo} />
      </OnChainFacts>
      {isChoosing && <AccountFinder actionsFor={(account) => [assignAction(transfer, account)]} />}
    </Card>
  );
}

function WithdrawalCard({ withdrawal }: { withdrawal: PendingWithdrawalView }): ReactNode {
  const { stuck, inDoubt } = withdrawal;
  const progress = stuck ? 'Stuck' : 'On its way';
  const head = (
    <>
      <Amount value={withdrawal.amount} />
      <Details>
        <Badge size="sm" colorPalette={stuck || inDoubt ? 'warning' : 'gray'}>
          {inDoubt ? 'In doubt' : progress}
        </Badge>
        <span>@{withdrawal.handle}</span>
        <span>
          Requested <Ago time={withdrawal.createdAt} />
        </span>
        <span>{plural(withdrawal.attempts, 'attempt')}</span>
      </Details>
    </>
  );
  const actions = (
    <>
      {inDoubt && <ActionButton action={decisionAction(withdrawal, true)} />}
      {inDoubt && <ActionButton action={decisionAction(withdrawal, false)} />}
      <ActionButton action={retryAction(withdrawal)} />
    </>
  );
  return (
    <Card head={head} actions={actions}>
      <Text p="3" borderRadius="control" bg="bg.subtle" fontSize="sm" textStyle="proportional">
        {withdrawal.why}
      </Text>
      <OnChainFacts>
        <OnChain label="Wallet" kind="address" value={withdrawal.walletAddress} />
        <OnChain label="Signature" kind="tx" value={withdrawal.txSignature} />
        {withdrawal.earlierSignatures.map((signature) => (
          <OnChain key={signature} label="Earlier" kind="tx" value={signature} />
        ))}
      </OnChainFacts>
    </Card>
  );
}

function HeldCard({ held }: { held: HeldWithdrawalView }): ReactNode {
  const { awaitsOperator, newWalletUntil, accountHeldUntil } = held.hold ?? {};
  const head = (
    <>
      <Amount value={held.amount} />
      <Details>
        {awaitsOperator && (
          <Badge size="sm" colorPalette="warning">
            Needs approval
          </Badge>
        )}
        {accountHeldUntil && (
          <Badge size="sm" colorPalette="gray">
            Account held until {formatDateTime(accountHeldUntil)}
          </Badge>
        )}
        {newWalletUntil && (
          <Badge size="sm" colorPalette="gray">
            New wallet until {formatDateTime(newWalletUntil)}
          </Badge>
        )}
        <span>@{held.handle}</span>
        <span>
          Requested <Ago time={held.createdAt} />
        </span>
        {held.walletProvenAt ? (
          <span>
            Wallet proven <Ago time={held.walletProvenAt} />
          </span>
        ) : (
          <span>Not a proven wallet</span>
        )}
      </Details>
    </>
  );
  const actions = (
    <>
      {awaitsOperator && <ActionButton action={rulingAction(held, 'approve')} />}
      <ActionButton action={rulingAction(held, 'refuse')} />
    </>
  );
  return (
    <Card head={head} actions={actions}>
      <OnChainFacts>
        <OnChain label="Wallet" kind="address" value={held.walletAddress} />
      </OnChainFacts>
    </Card>
  );
}

function SuspenseCards({ dust }: { dust: boolean }): ReactNode {
  const hasDust = Boolean(useData(workloadQuery).data?.dust.count);
  return (
    <Cards
      list={usePagedData(suspenseQuery, { dust })}
      what="the transfers"
      empty={<Empty title={hasDust ? 'Only dust has no owner' : 'Every transfer has its owner'} />}
    >
      {(transfer) => <SuspenseCard key={transfer.id} transfer={transfer} />}
    </Cards>
  );
}

function Dust(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const dust = useData(workloadQuery).data?.dust;
  if (!dust?.count) return null;
  return (
    <Stack gap="3" mt="3">
      <Flex align="center" justify="space-between" gap="3">
        <Text fontSize="sm" textStyle="proportional" color="fg.muted">
          Dust: {plural(dust.count, 'transfer')} under {formatDollars(toDecimal(DUST_BELOW))},{' '}
          {dust.amount} USDC in all
        </Text>
        <Button size="sm" variant="outline" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Hide dust' : 'Show dust'}
        </Button>
      </Flex>
      {isOpen && <SuspenseCards dust />}
    </Stack>
  );
}

function MissedDeposit(): ReactNode {
  const surplus = useData(treasuryQuery).data?.unexplainedSurplus;
  if (!surplus) return null;
  return (
    <Notice status="warning" title="A deposit has not been credited">
      The treasury holds {surplus} USDC more than is owed, and the Solana node&apos;s history does
      not show whose it is. {venueName()} keeps reading it again. If this lasts, use a node that has
      the whole history.
    </Notice>
  );
}

export function Money(): ReactNode {
  return (
    <Stack gap="6">
      <MissedDeposit />
      <BringBack />
      <Treasury />
      <ColdStorage />
      <UnknownPayouts settled={false} />
      <Section
        title="On hold"
        about="Large withdrawals wait for you, and those to a new wallet or from a held account wait out their time."
      >
        <Cards
          list={usePagedData(heldQueueQuery)}
          what="the held withdrawals"
          empty={<Empty title="Nothing is on hold" />}
        >
          {(held) => <HeldCard key={held.id} held={held} />}
        </Cards>
      </Section>
      <Section
        title="Withdrawals"
        about={`${venueName()} keeps trying these by itself until they are paid or refunded. One in doubt may need you.`}
      >
        <Cards
          list={usePagedData(pendingWithdrawalsQuery)}
          what="the withdrawals"
          empty={<Empty title="No withdrawal is waiting" />}
        >
          {(withdrawal) => <WithdrawalCard key={withdrawal.id} withdrawal={withdrawal} />}
        </Cards>
      </Section>
      <Section
        title="Suspense"
        about="Transfers with no known owner. A sender who proves the wallet gets theirs without you."
      >
        <SuspenseCards dust={false} />
        <Dust />
      </Section>
      <OtherTokens />
      <UnknownPayouts settled />
      <Fees />
    </Stack>
  );
}
