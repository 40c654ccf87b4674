import { Box, Flex, Span, Table } from '@chakra-ui/react';
import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketView, TradeView } from '#shared/views';
import { usePagedData } from '../../data/cache/useData.ts';
import { tradesQuery } from '../../data/queries/marketActivity.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Loaded, ShowMore } from '../../ui/feedback/Loaded.tsx';
import { useNow } from '../../ui/hooks/useNow.ts';
import { OutcomeBadge } from '../../ui/market/OutcomeBadge.tsx';
import {
  formatDateTime,
  formatDollars,
  formatShares,
  formatTickCents,
  formatTimeAgo,
} from '../../ui/text/format.ts';
import { outcomeOf } from '../trade/index.ts';

function TradeTable({ market, trades }: { market: MarketView; trades: TradeView[] }): ReactNode {
  const now = useNow();
  return (
    <Table.Root
      size="sm"
      textStyle={{ base: 'xs', sm: 'sm' }}
      css={{
        '& :is(th, td)': { px: '1.5' },
        '& :is(th, td):not(:first-of-type)': { textAlign: 'end', whiteSpace: 'nowrap' },
      }}
    >
      <Table.Header>
        <Table.Row>
          <Table.ColumnHeader w="40%">Trade</Table.ColumnHeader>
          <Table.ColumnHeader>Price</Table.ColumnHeader>
          <Table.ColumnHeader hideBelow="lg">Shares</Table.ColumnHeader>
          <Table.ColumnHeader>Amount</Table.ColumnHeader>
          <Table.ColumnHeader>Time</Table.ColumnHeader>
        </Table.Row>
      </Table.Header>
      <Table.Body>
        {trades.map((trade) => (
          <Table.Row key={trade.id}>
            <Table.Cell maxW="0">
              <Flex align="center" gap="1">
                <Span w="7" flexShrink="0" fontWeight="medium">
                  {trade.side === 'buy' ? 'Buy' : 'Sell'}
                </Span>
                <OutcomeBadge
                  outcome={outcomeOf(market, trade.outcomeId)}
                  position={trade.position}
                  outcomeCount={market.outcomes.length}
                />
              </Flex>
            </Table.Cell>
            <Table.Cell>{formatTickCents(trade.price)}</Table.Cell>
            <Table.Cell hideBelow="lg">{formatShares(trade.shares)}</Table.Cell>
            <Table.Cell>{formatDollars(trade.amount)}</Table.Cell>
            <Table.Cell color="fg.muted" title={formatDateTime(trade.createdAt)}>
              {formatTimeAgo(trade.createdAt, now)}
            </Table.Cell>
          </Table.Row>
        ))}
      </Table.Body>
    </Table.Root>
  );
}

export function Trades({ market }: { market: MarketView }): ReactNode {
  const trades = usePagedData(tradesQuery, { marketId: market.id });
  return (
    <Loaded query={trades} what="the trades" rows={8} rowHeight="8">
      {(list) =>
        list.length === 0 ? (
          <EmptyState
            icon={ArrowLeftRight}
            title="No trades yet"
            description={market.status === 'active' && 'Trades appear here as they happen.'}
            py="8"
          />
        ) : (
          // A box of its own, so that new trades do not push the page down.
          <Box role="group" aria-label="Recent trades" tabIndex={0} maxH="md" overflow="auto">
            <TradeTable market={market} trades={list} />
            <ShowMore list={trades}>Show earlier trades</ShowMore>
          </Box>
        )
      }
    </Loaded>
  );
}
