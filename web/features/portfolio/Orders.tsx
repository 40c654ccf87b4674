import { Flex, Span } from '@chakra-ui/react';
import { ListOrdered } from 'lucide-react';
import type { ReactNode } from 'react';
import { fromDecimal, valueAt } from '#shared/money';
import type { OrderView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { openOrdersQuery } from '../../data/queries/orders.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { OutcomeBadge } from '../../ui/market/OutcomeBadge.tsx';
import {
  formatDateTime,
  formatDollars,
  formatShares,
  formatTickCents,
} from '../../ui/text/format.ts';
import { CancelOrderButton, useAmendSheet } from '../trade/index.ts';
import { MarketLink, Records, type Column } from './Records.tsx';
import { Stops } from './Stops.tsx';
import { TrippedBreaker } from './TrippedBreaker.tsx';

const ORDER_COLUMNS: Column<OrderView>[] = [
  {
    name: 'Market',
    isText: true,
    cell: (order) => <MarketLink id={order.marketId} title={order.marketTitle} />,
  },
  {
    name: 'Order',
    isText: true,
    cell: ({ side, outcomeName, position }) => (
      <Flex align="center" gap="2">
        <Span textStyle="sm" fontWeight="medium">
          {side === 'buy' ? 'Buy' : 'Sell'}
        </Span>
        <OutcomeBadge outcome={{ name: outcomeName }} position={position} />
      </Flex>
    ),
  },
  { name: 'Limit Price', cell: ({ limitPrice }) => formatTickCents(limitPrice ?? 0n) },
  { name: 'Shares Left', cell: ({ remainingShares }) => formatShares(remainingShares) },
  {
    name: 'Amount Left',
    cell: ({ remainingShares, limitPrice }) =>
      formatDollars(valueAt(fromDecimal(remainingShares), fromDecimal(limitPrice ?? '0'))),
  },
  { name: 'Filled', cell: ({ filledShares }) => formatShares(filledShares) },
  {
    name: 'Expires',
    cell: ({ expiresAt }) => (expiresAt ? formatDateTime(expiresAt) : 'When cancelled'),
  },
];

export function Orders(): ReactNode {
  const editor = useAmendSheet();
  return (
    <>
      <TrippedBreaker />
      <Stops />
      <Loaded query={useData(openOrdersQuery, {})} what="your orders" rowHeight="16">
        {(list) => (
          <Records
            title="Open Orders"
            rows={list}
            columns={ORDER_COLUMNS}
            actions={(order) => (
              <Flex justify="end" gap="1" flexShrink="0">
                {editor.buttonFor(order)}
                <CancelOrderButton order={order} />
              </Flex>
            )}
            empty={
              <EmptyState
                icon={ListOrdered}
                title="No open orders"
                description="Limit orders wait here until they fill or you cancel them"
              />
            }
          />
        )}
      </Loaded>
      {editor.sheet}
    </>
  );
}
