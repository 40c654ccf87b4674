import { Box, Flex, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { fromDecimal } from '#shared/money';
import type { MarketView, OrderView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { openOrdersQuery } from '../../data/queries/orders.ts';
import { openStopsQuery } from '../../data/queries/stops.ts';
import { LoadFailed } from '../../ui/feedback/LoadFailed.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { OutcomeBadge } from '../../ui/market/OutcomeBadge.tsx';
import { formatDateTime, formatShares, formatTickCents } from '../../ui/text/format.ts';
import { CancelOrderButton, CancelStopButton, StopLine, useAmendSheet } from '../trade/index.ts';

interface ListProps {
  market: MarketView;
  editButton: (order: OrderView) => ReactNode;
}

function List({ market, editButton }: ListProps): ReactNode {
  const {
    data: orders = [],
    isLoadingError,
    refetch,
  } = useData(openOrdersQuery, { marketId: market.id });
  const allStops = useData(openStopsQuery);
  const stops = allStops.data?.filter(({ marketId }) => marketId === market.id) ?? [];
  const hasFailed = isLoadingError || allStops.isLoadingError;
  const retry = (): Promise<unknown> => Promise.all([refetch(), allStops.refetch()]);
  if (orders.length + stops.length === 0 && !hasFailed) return null;
  return (
    <Panel as="section" aria-label="Open Orders" title="Open Orders" pb="1">
      {hasFailed && <LoadFailed title="Unable to load your orders" py="4" onRetry={retry} />}
      <Box as="ul" maxH="96" overflowY="auto" mx="-1" px="1">
        {stops.map((stop) => (
          <Flex as="li" key={stop.id} align="center" gap="3" py="2.5" borderTopWidth="1px">
            <Box flex="1" minW="0">
              <StopLine stop={stop} market={market} />
            </Box>
            <CancelStopButton stop={stop} />
          </Flex>
        ))}
        {orders.map((order) => (
          <Flex as="li" key={order.id} align="center" gap="3" py="2.5" borderTopWidth="1px">
            <Box flex="1" minW="0">
              <Flex align="center" gap="1.5" textStyle="sm" fontWeight="medium" whiteSpace="nowrap">
                <Span>{order.side === 'buy' ? 'Buy' : 'Sell'}</Span>
                <OutcomeBadge
                  outcome={{ name: order.outcomeName }}
                  position={order.position}
                  outcomeCount={market.outcomes.length}
                />
                <Span>at {formatTickCents(order.limitPrice ?? 0n)}</Span>
              </Flex>
              <Text mt="1" textStyle="xs" color="fg.muted">
                {formatShares(order.filledShares)} of{' '}
                {formatShares(fromDecimal(order.filledShares) + fromDecimal(order.remainingShares))}{' '}
                shares filled
                {order.expiresAt && ` · expires ${formatDateTime(order.expiresAt)}`}
              </Text>
            </Box>
            <Flex gap="1">
              {editButton(order)}
              <CancelOrderButton order={order} />
            </Flex>
          </Flex>
        ))}
      </Box>
    </Panel>
  );
}

export function OpenOrders({ market }: { market: MarketView }): ReactNode {
  const editor = useAmendSheet();
  return (
    <>
      <List market={market} editButton={editor.buttonFor} />
      {editor.sheet}
    </>
  );
}
