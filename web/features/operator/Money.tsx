import { Badge, Button, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { HeldWithdrawalView, PendingWithdrawalView, SuspenseView } from '#shared/views';
import { useHeldQueue, usePendingWithdrawals, useSuspense } from '../../data/operator.ts';
import { formatDateTime } from '../../ui/format.ts';
import { plural } from '../../ui/plural.ts';
import { ActionButton } from '../report/index.ts';
import { AccountFinder } from './Accounts.tsx';
import { assignAction, retryAction, rulingAction } from './actions.ts';
import { Ago, Card, Cards, Details, Empty } from './cards.tsx';
import { Amount, OnChain, Particulars, Section } from './money-parts.tsx';
import { Strays } from './Strays.tsx';
import { Treasury } from './Treasury.tsx';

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
      <Particulars>
        <OnChain label="Sender" kind="address" value={transfer.sender} />
        <OnChain label="Signature" kind="tx" value={transfer.txSignature} />
        <OnChain label="Memo" value={transfer.memo} />
      </Particulars>
      {isChoosing && <AccountFinder actionFor={(account) => assignAction(transfer, account)} />}
    </Card>
  );
}

function WithdrawalCard({ withdrawal }: { withdrawal: PendingWithdrawalView }): ReactNode {
  const { stuck } = withdrawal;
  const head = (
    <>
      <Amount value={withdrawal.amount} />
      <Details>
        <Badge size="sm" colorPalette={stuck ? 'warning' : 'gray'}>
          {stuck ? 'Stuck' : 'On its way'}
        </Badge>
        <span>@{withdrawal.handle}</span>
        <span>
          Requested <Ago time={withdrawal.createdAt} />
        </span>
        <span>{plural(withdrawal.attempts, 'attempt')}</span>
      </Details>
    </>
  );
  return (
    <Card head={head} actions={<ActionButton action={retryAction(withdrawal)} />}>
      <Text p="3" borderRadius="control" bg="bg.subtle" fontSize="sm" textStyle="words">
        {withdrawal.why}
      </Text>
      <Particulars>
        <OnChain label="Wallet" kind="address" value={withdrawal.walletAddress} />
        <OnChain label="Signature" kind="tx" value={withdrawal.txSignature} />
      </Particulars>
    </Card>
  );
}

function HeldCard({ held }: { held: HeldWithdrawalView }): ReactNode {
  const { awaitsOperator, newWalletUntil } = held.hold ?? {};
  const head = (
    <>
      <Amount value={held.amount} />
      <Details>
        {awaitsOperator && (
          <Badge size="sm" colorPalette="warning">
            Needs approval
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
        {held.walletProvenAt && (
          <span>
            Wallet proven <Ago time={held.walletProvenAt} />
          </span>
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
      <Particulars>
        <OnChain label="Wallet" kind="address" value={held.walletAddress} />
      </Particulars>
    </Card>
  );
}

export function Money(): ReactNode {
  return (
    <Stack gap="6">
      <Treasury />
      <Strays settled={false} />
      <Section
        title="On hold"
        about="Large withdrawals wait for you, and those to a new wallet wait out its time."
      >
        <Cards
          list={useHeldQueue()}
          what="the held withdrawals"
          empty={<Empty title="Nothing is on hold" />}
        >
          {(held) => <HeldCard key={held.id} held={held} />}
        </Cards>
      </Section>
      <Section
        title="Withdrawals"
        about="Hunch keeps trying these by itself until they are paid or refunded."
      >
        <Cards
          list={usePendingWithdrawals()}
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
        <Cards
          list={useSuspense()}
          what="the transfers"
          empty={<Empty title="Every transfer has its owner" />}
        >
          {(transfer) => <SuspenseCard key={transfer.id} transfer={transfer} />}
        </Cards>
      </Section>
      <Strays settled />
    </Stack>
  );
}
