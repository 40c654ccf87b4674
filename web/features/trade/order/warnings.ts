import { abs, averagePrice, CENT, fromDecimal, ONE, type Micros } from '#shared/money';
import {
  formatBalance,
  formatCount,
  formatDollars,
  formatShares,
  formatTickCents,
} from '../../../ui/text/format.ts';
import { totalsOf, type Quoted } from './quoted.ts';

/** An order with a warning is sent only once the trader has confirmed it. */
export interface Warning {
  title: string;
  description: string;
}

const LARGE_MOVE = 5n * CENT;
/** A long shot can cost far more than its price while moving only a cent or two. */
const LARGE_SLIPPAGE_PERCENT = 10n;
const SIZEABLE_ORDER = 100n * ONE;

export function impactWarning({ terms, quote }: Quoted): Warning | null {
  const amount = fromDecimal(quote.amount);
  const before = fromDecimal(quote.priceBefore);
  // The fee is no price impact, and has a line of its own.
  const fee = terms.side === 'buy' ? fromDecimal(quote.fee) : -fromDecimal(quote.fee);
  const slippage = abs(averagePrice(amount - fee, fromDecimal(quote.shares)) - before);
  const isLarge =
    (amount >= CENT && abs(fromDecimal(quote.priceAfter) - before) >= LARGE_MOVE) ||
    (amount >= ONE && slippage * 100n >= before * LARGE_SLIPPAGE_PERCENT);
  if (!isLarge) return null;
  return {
    title: 'Large price impact',
    description: `The price is ${formatTickCents(before)}, but an order this size averages ${formatTickCents(quote.averagePrice)} a share.`,
  };
}

/** A book with no pool behind it may hold less than an order asks for. */
function partialWarning({ terms, quote }: Quoted): Warning | null {
  const asked = terms.amount ?? terms.shares;
  if (terms.limitPrice || asked === undefined) return null;
  const [filled, format] =
    terms.amount === undefined ? [quote.shares, formatShares] : [quote.amount, formatDollars];
  if (fromDecimal(String(asked)) - fromDecimal(filled) < CENT) return null;
  return {
    title: 'Only part of it will trade',
    description: `Other traders' orders cover ${format(filled)} of your ${format(String(asked))}. The rest is cancelled.`,
  };
}

/** `walletUsdc` counts only for an order that the wallet helps to pay. */
function sizeWarning(quoted: Quoted, cash: Micros, walletUsdc: Micros): Warning | null {
  const { dollars } = totalsOf(quoted);
  const funds = cash + walletUsdc;
  const takesMost = 2n * dollars > funds && dollars <= funds;
  if (quoted.terms.side === 'sell' || dollars < SIZEABLE_ORDER || !takesMost) return null;
  return {
    title: walletUsdc > 0n ? 'Most of your money' : 'Most of your cash',
    description: `This order takes ${formatDollars(dollars)} of your ${formatBalance(funds)}.`,
  };
}

/** An order never trades with its own account: the resting one is cancelled. */
export function cancellationWarning({ terms, quote }: Quoted): Warning | null {
  const count = quote.cancelledOrders;
  if (!count) return null;
  return {
    title: `Cancels ${count === 1 ? 'one' : formatCount(count)} of your open orders`,
    description: terms.all
      ? 'Selling everything first cancels your orders that stand in its way.'
      : 'This order reaches the price of your own, and you cannot trade with yourself.',
  };
}

/** Selling everything is plainly meant to replace one's other sales, so that takes no second tap. */
export function warningsFor(quoted: Quoted, cash: Micros, walletUsdc: Micros): Warning[] {
  return [
    impactWarning(quoted),
    partialWarning(quoted),
    quoted.terms.all ? null : cancellationWarning(quoted),
    sizeWarning(quoted, cash, walletUsdc),
  ].filter((warning) => warning !== null);
}
