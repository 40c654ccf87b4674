import { Badge, Button, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outcomeLabel } from '#shared/markets/outcomes';
import { tracePath, type StatementPart } from '#shared/support';
import { usePagedData } from '../../../data/cache/useData.ts';
import {
  accountPositionsQuery,
  accountSessionsQuery,
  accountStatementQuery,
  accountWithdrawalsQuery,
} from '../../../data/queries/support.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { useChoice } from '../../../ui/hooks/useChoice.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row } from '../../../ui/layout/Rows.tsx';
import {
  formatDateTime,
  formatDollars,
  formatShares,
  formatSignedDollars,
  shortAddress,
} from '../../../ui/text/format.ts';
import { describeSession } from '../../../ui/text/session.ts';
import { transactionName } from '../../../ui/text/transactionName.ts';
import { MarketLink } from '../cards.tsx';
import { TransferBadge } from '../treasury/parts.tsx';
import { History } from './History.tsx';
import { Looks } from './Looks.tsx';

interface OfAccount {
  accountId: string;
}

const joined = (...parts: (string | null | undefined)[]): string =>
  parts.filter(Boolean).join(' · ');

function Sum({ children }: { children: string }): ReactNode {
  return (
    <Span flex="none" fontSize="sm" fontWeight="semibold">
      {children}
    </Span>
  );
}

function Signature({ value }: { value: string | null }): ReactNode {
  if (!value) return null;
  return (
    <>
      {' · '}
      <AppLink to={tracePath(value)} variant="underline" display="inline">
        {shortAddress(value)}
      </AppLink>
    </>
  );
}

function Statement({ accountId, part }: OfAccount & { part: StatementPart }): ReactNode {
  const what = part === 'all' ? 'transactions' : part;
  return (
    <History
      list={usePagedData(accountStatementQuery, { accountId, part })}
      what={`the ${what}`}
      empty={`No ${what}.`}
    >
      {(line) => {
        const { id, outcome, position, shares, market, status } = line;
        const held =
          outcome &&
          shares &&
          `${formatShares(shares)} ${outcomeLabel(outcome, position ?? 'yes')}`;
        return (
          <Row
            key={id}
            name={
              <>
                {transactionName(line)} {market && <MarketLink market={market} />}
                {status !== 'completed' && <TransferBadge status={status} />}
              </>
            }
            detail={
              <>
                {joined(formatDateTime(line.createdAt), held)}
                <Signature value={line.txSignature} />
              </>
            }
          >
            <Sum>{formatSignedDollars(line.cashChange)}</Sum>
          </Row>
        );
      }}
    </History>
  );
}

function Withdrawals({ accountId }: OfAccount): ReactNode {
  return (
    <History
      list={usePagedData(accountWithdrawalsQuery, { accountId })}
      what="the withdrawals"
      empty="No withdrawals."
    >
      {({ id, walletAddress, createdAt, amount, status, hold, txSignature, ...why }) => (
        <Row
          key={id}
          name={
            <>
              To {shortAddress(walletAddress)}{' '}
              <TransferBadge status={status} isHeld={hold !== null} />
            </>
          }
          detail={
            <>
              {joined(formatDateTime(createdAt), why.failureReason, why.delayReason)}
              <Signature value={txSignature} />
            </>
          }
        >
          <Sum>{formatDollars(amount)}</Sum>
        </Row>
      )}
    </History>
  );
}

function Positions({ accountId }: OfAccount): ReactNode {
  return (
    <History
      list={usePagedData(accountPositionsQuery, { accountId })}
      what="the positions"
      empty="No positions."
    >
      {({ id, market, outcome, position, shares, amount, payout, currentValue, status }) => (
        <Row
          key={id}
          name={
            <>
              <MarketLink market={market} /> {status === 'settled' && <Badge>Closed</Badge>}
            </>
          }
          detail={`${formatShares(shares)} ${outcomeLabel(outcome, position)} · Cost ${formatDollars(amount)}`}
        >
          <Sum>
            {payout === null
              ? `Worth ${formatDollars(currentValue)}`
              : `Got ${formatDollars(payout)}`}
          </Sum>
        </Row>
      )}
    </History>
  );
}

function Sessions({ accountId }: OfAccount): ReactNode {
  return (
    <History
      list={usePagedData(accountSessionsQuery, { accountId })}
      what="the sessions"
      empty="Signed in nowhere."
    >
      {(session) => <Row key={session.id} {...describeSession(session)} />}
    </History>
  );
}

const LISTS = {
  deposits: (props: OfAccount) => <Statement {...props} part="deposits" />,
  withdrawals: Withdrawals,
  trades: (props: OfAccount) => <Statement {...props} part="trades" />,
  positions: Positions,
  statement: (props: OfAccount) => <Statement {...props} part="all" />,
  sessions: Sessions,
  looks: Looks,
} satisfies Record<string, (props: OfAccount) => ReactNode>;
const NAMES = Object.keys(LISTS) as (keyof typeof LISTS)[];

/** One list at a time, so that an operator reads, and the log shows, only what the case needs. */
export function Activity({ accountId }: OfAccount): ReactNode {
  const [chosen = 'deposits', choose] = useChoice('list', NAMES);
  const List = LISTS[chosen];
  return (
    <Panel as="section" aria-label="Activity" title="Activity">
      <Flex
        role="group"
        aria-label="What to list"
        overflowX="auto"
        gap="2"
        mx="-4"
        px="4"
        py="1"
        mb="1"
      >
        {NAMES.map((name) => (
          <Button
            key={name}
            size="xs"
            px="3"
            borderRadius="full"
            colorPalette="gray"
            textTransform="capitalize"
            variant={name === chosen ? 'solid' : 'outline'}
            aria-pressed={name === chosen}
            onClick={() => choose(name)}
          >
            {name}
          </Button>
        ))}
      </Flex>
      <List accountId={accountId} />
    </Panel>
  );
}
