// The columns that active and settled positions share.
import { Box, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outcomePrice } from '#shared/markets/outcomes';
import type { PositionView } from '#shared/views';
import { Change } from '../../ui/market/Change.tsx';
import { OutcomeBadge } from '../../ui/market/OutcomeBadge.tsx';
import {
  formatDollars,
  formatPercent,
  formatPrice,
  formatShares,
  formatSignedPercent,
} from '../../ui/text/format.ts';
import { MarketLink, type Column } from './Records.tsx';
import { profitOf } from './sorting.ts';

function outcome(held: PositionView): ReactNode {
  const { position, market, status } = held;
  return (
    <OutcomeBadge outcome={held.outcome} position={position} outcomeCount={market.outcomeCount}>
      {status === 'active' && formatPercent(outcomePrice(held.outcome, position))}
    </OutcomeBadge>
  );
}

function profit(held: PositionView): ReactNode {
  return (
    <Box>
      <Change value={profitOf(held)} fontWeight="semibold" />
      <Text textStyle="xs" fontWeight="normal" color="fg.muted">
        {formatSignedPercent(profitOf(held), held.amount)}
      </Text>
    </Box>
  );
}

export const COLUMNS = {
  market: {
    name: 'Market',
    isText: true,
    sortKey: 'market',
    cell: ({ market }) => <MarketLink {...market} />,
  },
  outcome: { name: 'Outcome', isText: true, cell: outcome },
  amount: { name: 'Amount', sortKey: 'amount', cell: ({ amount }) => formatDollars(amount) },
  profit: { name: 'P&L', sortKey: 'pl', cell: profit },
} satisfies Record<string, Column<PositionView>>;

/** Those of an active position. */
export const POSITION_FIGURES: Column<PositionView>[] = [
  COLUMNS.amount,
  { name: 'Shares', cell: ({ shares }) => formatShares(shares) },
  { name: 'Avg Price', cell: ({ pricePerShare }) => formatPrice(pricePerShare) },
  { name: 'Current Value', sortKey: 'value', cell: (held) => formatDollars(held.currentValue) },
  { name: 'Exit Value', cell: ({ exitValue }) => (exitValue ? formatDollars(exitValue) : '–') },
  COLUMNS.profit,
];
