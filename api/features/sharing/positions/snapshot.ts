import { formatCents, formatDollars, formatPlainCents } from '../../../shared/format.ts';
import { outcomeLabel } from '../../../shared/markets/outcomes.ts';
import { averagePrice, fromDecimal, ONE, type Micros } from '../../../shared/money.ts';
import type { PositionView } from '../../../shared/views.ts';
import type { Snapshot } from './tables.ts';

const CENT = ONE / 100n;
const RETURN = new Intl.NumberFormat('en-US', { style: 'percent', signDisplay: 'exceptZero' });

function verbOf({ status }: PositionView, profit: Micros): string {
  if (status === 'active') return 'Holding';
  return profit > 0n ? 'Won with' : profit < 0n ? 'Lost with' : 'Broke even with';
}

/** An exact price could be found among the market's trades, which give its amount. */
function roughly(price: Micros): string {
  const rounded = ((price + CENT / 2n) / CENT) * CENT;
  return price % ONE === 0n
    ? formatPlainCents(price)
    : formatCents(rounded % ONE ? rounded : price);
}

/** An open position counts at what selling it would bring, or its own buying would show as profit. */
export function snapshotOf(held: PositionView, showsAmounts: boolean): Snapshot {
  const cost = fromDecimal(held.amount);
  const value = fromDecimal(held.payout ?? held.exitValue ?? held.currentValue);
  const isOpen = held.status === 'active';
  const amounts: Snapshot['figures'] = [
    ['Cost', formatDollars(cost)],
    [isOpen ? 'Worth' : 'Returned', formatDollars(value)],
  ];
  return {
    title: held.market.title,
    verb: verbOf(held, value - cost),
    label: outcomeLabel(held.outcome, held.position, held.market.outcomeCount),
    change: cost > 0n ? RETURN.format(Number(value - cost) / Number(cost)) : '',
    figures: [
      ['Bought at', roughly(fromDecimal(held.pricePerShare))],
      [isOpen ? 'Valued at' : 'Closed at', roughly(averagePrice(value, fromDecimal(held.shares)))],
      ...(showsAmounts ? amounts : []),
    ],
  };
}
