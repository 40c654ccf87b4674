import { Badge, Box, Center, Flex, Span, Text } from '@chakra-ui/react';
import {
  ArrowDownToLine,
  ArrowUpFromLine,
  Combine,
  Droplets,
  ExternalLink,
  Gift,
  Minus,
  Plus,
  ReceiptText,
  Split,
  Trophy,
  Undo2,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { explorerUrl } from '#shared/custody/clusters';
import { outcomeLabel } from '#shared/markets/outcomes';
import type { TransactionType, TransferStatus } from '#shared/markets/trading';
import type { TransactionView } from '#shared/views';
import { usePagedData } from '../../data/cache/useData.ts';
import { transactionsQuery } from '../../data/queries/portfolio.ts';
import { useSite } from '../../data/queries/site.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Loaded, ShowMore } from '../../ui/feedback/Loaded.tsx';
import { marketPath } from '../../ui/paths.ts';
import {
  formatDateTime,
  formatDollars,
  formatShares,
  formatSignedDollars,
  shortAddress,
} from '../../ui/text/format.ts';
import { transactionName } from '../../ui/text/transactionName.ts';
import { Records, type Column } from './Records.tsx';

const SHOWN_AT_A_TIME = 10;

const ICONS: Record<TransactionType, LucideIcon> = {
  deposit: ArrowDownToLine,
  withdrawal: ArrowUpFromLine,
  account_fee: ArrowUpFromLine,
  buy: Plus,
  sell: Minus,
  merge: Combine,
  redemption: Combine,
  conversion: Combine,
  payout: Trophy,
  liquidity: Droplets,
  liquidity_return: Droplets,
  fee_share: Droplets,
  split: Split,
  reward: Gift,
  referral: Gift,
  credit: Gift,
  forfeit: Gift,
};

const STATUSES: Record<TransferStatus, { name: string; palette: string }> = {
  completed: { name: 'Completed', palette: 'gray' },
  pending: { name: 'Pending', palette: 'warning' },
  failed: { name: 'Failed', palette: 'no' },
};

/** The local chain has no explorer, so there it is only text. */
function Signature({ signature }: { signature: string }): ReactNode {
  const cluster = useSite().data?.cluster;
  const url = cluster && explorerUrl(cluster, 'tx', signature);
  if (!url) return <Span title={signature}>{shortAddress(signature)}</Span>;
  return (
    <AppLink to={url} variant="underline" display="inline-flex" alignItems="center" gap="1">
      {shortAddress(signature)} <Span srOnly>on Solana Explorer</Span> <ExternalLink size={12} />
    </AppLink>
  );
}

function type(row: TransactionView): ReactNode {
  const [name, Icon] = [transactionName(row), row.refund ? Undo2 : ICONS[row.type]];
  const { outcome, shares, market, txSignature } = row;
  const label = outcome && row.type !== 'merge' && outcomeLabel(outcome, row.position ?? 'yes');
  return (
    <Flex align="center" gap="3" minW="0">
      <Center
        boxSize="9"
        flexShrink="0"
        borderRadius="full"
        colorPalette={row.type === 'deposit' ? 'yes' : 'gray'}
        bg="colorPalette.subtle"
        color="colorPalette.fg"
      >
        <Icon size={16} />
      </Center>
      <Box minW="0" textStyle="xs" color="fg.muted" fontVariantNumeric="normal">
        <Text textStyle="sm" color="fg" lineClamp={2} overflowWrap="anywhere">
          <Span fontWeight="semibold">{name}</Span>
          {label && shares && ` ${formatShares(shares)} shares of ${label}`}
        </Text>
        {row.fee !== '0' && <Text>Includes a fee of {formatDollars(row.fee)}</Text>}
        {market && (
          <AppLink to={marketPath(market)} display="block" truncate py="1">
            {market.title}
          </AppLink>
        )}
        {txSignature && <Signature signature={txSignature} />}
      </Box>
    </Flex>
  );
}

function amount(row: TransactionView): ReactNode {
  if (row.status === 'failed')
    return (
      <Span as="s" color="fg.muted">
        {formatDollars(row.amount)}
      </Span>
    );
  const text = formatSignedDollars(row.cashChange);
  return (
    <Span fontWeight="semibold" color={text.startsWith('+') ? 'yes.fg' : undefined}>
      {text}
    </Span>
  );
}

function status(row: TransactionView): ReactNode {
  const { name, palette } = STATUSES[row.status];
  return <Badge colorPalette={palette}>{name}</Badge>;
}

const TRANSACTION_COLUMNS: Column<TransactionView>[] = [
  { name: 'Type', isText: true, cell: type },
  { name: 'Amount', cell: amount },
  { name: 'Status', cell: status },
  { name: 'Date', cell: ({ createdAt }) => formatDateTime(createdAt) },
];

function card(row: TransactionView): ReactNode {
  return (
    <>
      <Flex align="start" justify="space-between" gap="3" textStyle="sm">
        {type(row)} <Box flexShrink="0">{amount(row)}</Box>
      </Flex>
      <Flex
        align="center"
        justify="space-between"
        gap="2"
        mt="1"
        ps="12"
        textStyle="xs"
        color="fg.muted"
      >
        {formatDateTime(row.createdAt)} {status(row)}
      </Flex>
    </>
  );
}

export function Transactions(): ReactNode {
  const transactions = usePagedData(transactionsQuery);
  const [count, setCount] = useState(SHOWN_AT_A_TIME);
  const held = transactions.data?.length ?? 0;
  // A page holds more than is shown, so most presses need no connection.
  const paging = {
    hasNextPage: count < held || transactions.hasNextPage,
    isFetchingNextPage: transactions.isFetchingNextPage,
    isFetchNextPageError: transactions.isFetchNextPageError,
    async fetchNextPage(): Promise<void> {
      setCount(Math.min(count, held) + SHOWN_AT_A_TIME);
      if (count >= held) await transactions.fetchNextPage();
    },
  };
  return (
    <Loaded query={transactions} what="your transactions" rowHeight="16">
      {(list) => (
        <>
          <Records
            title="Recent Transactions"
            rows={list.slice(0, count)}
            columns={TRANSACTION_COLUMNS}
            card={card}
            isPaged
            empty={
              <EmptyState
                icon={ReceiptText}
                title="No transactions"
                description="Your transaction history will appear here"
              />
            }
          />
          <ShowMore list={paging}>Show more</ShowMore>
        </>
      )}
    </Loaded>
  );
}
