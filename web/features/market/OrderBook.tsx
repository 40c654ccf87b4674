import { Box, Button, chakra, Flex, Grid, Span, Text } from '@chakra-ui/react';
import { useDeferredValue, useState, type ReactNode } from 'react';
import type { Side } from '#shared/markets/trading';
import { max, type Micros } from '#shared/money';
import type { BookView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { bookQuery } from '../../data/queries/marketActivity.ts';
import { useIsOnBreak, useIsTrading } from '../../data/queries/pause.ts';
import { usePositions } from '../../data/queries/portfolio.ts';
import { Loaded } from '../../ui/feedback/Loaded.tsx';
import { useIsPoolClosed } from '../../ui/market/useIsPoolClosed.ts';
import { formatPlainCents, formatShares, formatTickCents } from '../../ui/text/format.ts';
import {
  asLimitCents,
  isSameContract,
  OutcomePicker,
  sharesText,
  type Ticket,
} from '../trade/index.ts';
import { ladderOf, type LadderRow } from './ladder.ts';

const FIRST_ROWS = 5;
const MOST_ROWS = 100;

const ROW = {
  display: 'grid',
  gridTemplateColumns: 'minmax(4.75rem, 1fr) repeat(3, minmax(0, 1fr))',
  alignItems: 'center',
  gap: '1',
  px: '2',
  textAlign: 'end',
} as const;
const HATCH =
  'repeating-linear-gradient(135deg, {colors.colorPalette.muted} 0 2px, transparent 2px 5px)';

const depthOf = (row: LadderRow | undefined): Micros =>
  row ? row.restingSoFar + row.poolSoFar : 0n;
const sharesOrDash = (shares: Micros): string => (shares > 0n ? formatShares(shares) : '–');

interface LadderSideProps {
  name: 'Ask' | 'Bid';
  rows: LadderRow[];
  /** The depth that fills a row. */
  deepest: Micros;
  /** Missing while trading is paused. */
  onPick?: (row: LadderRow) => void;
}

function LadderSide({ name, rows, deepest, onPick }: LadderSideProps): ReactNode {
  const isAsk = name === 'Ask';
  const width = (shares: Micros): { width: string } => ({
    width: `${(100 * Number(shares)) / Number(deepest || 1n)}%`,
  });
  return (
    <Flex
      role="group"
      aria-label={`${name}s`}
      direction="column"
      justify={isAsk ? 'end' : 'start'}
      // Keeps the spread in one place when a side runs short.
      minH={{ base: `${FIRST_ROWS * 2.25}rem`, md: `${FIRST_ROWS * 1.875}rem` }}
      colorPalette={isAsk ? 'no' : 'yes'}
    >
      {(isAsk ? [...rows].reverse() : rows).map((row) => (
        <chakra.button
          key={row.price}
          type="button"
          {...ROW}
          position="relative"
          isolation="isolate"
          h={{ base: '2.25rem', md: '1.875rem' }}
          textStyle={{ base: 'xs', sm: 'sm' }}
          borderRadius="sm"
          disabled={!onPick}
          cursor={onPick && 'pointer'}
          _hover={{ bg: 'bg.subtle' }}
          onClick={() => onPick?.(row)}
        >
          <Flex as="span" position="absolute" insetX="0" insetY="1px" zIndex="-1" justify="end">
            <Span bgImage={HATCH} opacity="0.6" style={width(row.poolSoFar)} />
            <Span bg="colorPalette.muted" style={width(row.restingSoFar)} />
          </Flex>
          <Span textAlign="start" color="colorPalette.fg" fontWeight="semibold" whiteSpace="nowrap">
            <Span display="inline-block" w="7" textStyle="2xs" fontWeight="medium">
              {name}
            </Span>{' '}
            {formatTickCents(row.price)}
          </Span>
          <Span truncate fontWeight="semibold">
            <Span srOnly>Orders</Span> {sharesOrDash(row.resting)}
          </Span>
          <Span truncate color="fg.muted">
            <Span srOnly>Pool</Span> {sharesOrDash(row.pool)}
          </Span>
          <Span truncate>
            <Span srOnly>Total</Span> {formatShares(depthOf(row))}
          </Span>
        </chakra.button>
      ))}
    </Flex>
  );
}

function Ladder({ ticket, book }: { ticket: Ticket; book: BookView }): ReactNode {
  const { market, draft } = ticket;
  const isTrading = useIsTrading(market);
  const isOnBreak = useIsOnBreak();
  const [showsAll, setShowsAll] = useState(false);
  const positions = usePositions({ status: 'active', marketId: market.id }).data;
  const isPoolClosed = useIsPoolClosed(market);
  const pool = isPoolClosed ? { ...book.pool, bids: [], asks: [] } : book.pool;
  const ladder = ladderOf({ ...book, pool }, draft.position, market.liquidityParameter);
  const count = showsAll ? MOST_ROWS : FIRST_ROWS;
  const [asks, bids] = [ladder.asks.slice(0, count), ladder.bids.slice(0, count)];
  const deepest = max(depthOf(asks.at(-1)), depthOf(bids.at(-1)));
  const farOrders = [...ladder.asks.slice(count), ...ladder.bids.slice(count)].filter(
    ({ resting }) => resting > 0n,
  ).length;

  function take(side: Side, row: LadderRow): void {
    const held =
      side === 'sell' ? positions?.find((each) => isSameContract(each, draft)) : undefined;
    const shares = sharesText(depthOf(row), held);
    ticket.open({ side, kind: 'limit', limitCents: asLimitCents(row.price), shares });
  }

  return (
    <>
      <Grid {...ROW} aria-hidden textStyle="label" pb="1.5">
        <Span textAlign="start">Price</Span>
        <Span>Orders</Span>
        <Span>Pool</Span>
        <Span>Total</Span>
      </Grid>
      <LadderSide
        name="Ask"
        rows={asks}
        deepest={deepest}
        onPick={isTrading && !isOnBreak ? (row) => take('buy', row) : undefined}
      />
      <Flex justify="space-between" gap="3" my="1" p="2" borderYWidth="1px" textStyle="label">
        <Span flexShrink="0">
          {isPoolClosed ? 'Price' : 'Pool price'}{' '}
          <Span color="fg">{formatTickCents(ladder.poolPrice)}</Span>
        </Span>
        <Span textAlign="end">
          Spread: {ladder.spread === undefined ? '–' : formatPlainCents(ladder.spread)}
          {ladder.restingSpread !== undefined &&
            ` (orders ${formatPlainCents(ladder.restingSpread)})`}
        </Span>
      </Flex>
      <LadderSide
        name="Bid"
        rows={bids}
        deepest={deepest}
        onPick={isTrading ? (row) => take('sell', row) : undefined}
      />
      <Flex wrap="wrap" align="center" justify="space-between" columnGap="4" mt="2">
        <Flex align="center" gap="1.5" px="2" textStyle="xs" color="fg.muted" colorPalette="gray">
          <Box boxSize="3" borderRadius="xs" bg="border.control" />
          <Text me="2">Traders&apos; orders</Text>
          <Box
            boxSize="3"
            borderRadius="xs"
            borderWidth="1px"
            borderColor="border.control"
            bgImage={HATCH}
          />
          <Text>Pool</Text>
        </Flex>
        <Button size="xs" variant="ghost" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show less' : 'Show more depth'}
          {!showsAll && farOrders > 0 && ` (${farOrders} with orders)`}
        </Button>
      </Flex>
    </>
  );
}

/** The book of whatever the ticket is set to trade. */
export function OrderBook({ ticket }: { ticket: Ticket }): ReactNode {
  const { market, draft } = ticket;
  const { data, error, refetch } = useData(bookQuery, {
    marketId: market.id,
    outcome: draft.outcomeId,
  });
  // Its first answer is drawn in slices, between which the page stays responsive.
  const book = { data: useDeferredValue(data !== undefined) ? data : undefined, error, refetch };
  return (
    <>
      <OutcomePicker ticket={ticket} label="Book shown" compact mb="3" />
      <Loaded query={book} what="the order book" rows={11} rowHeight="7">
        {(levels) => <Ladder ticket={ticket} book={levels} />}
      </Loaded>
    </>
  );
}
