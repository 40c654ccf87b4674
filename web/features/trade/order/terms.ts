import { MIN_BUY } from '#shared/limits';
import { CENT, fromDecimal, toDecimal, type Micros } from '#shared/money';
import type { PositionView } from '#shared/views';
import type { OrderRequest } from '../../../data/queries/orders.ts';
import { readAmount, readCents, readPositive } from '../../../ui/forms/amount.ts';
import { formatShares } from '../../../ui/text/format.ts';
import type { Draft } from './draft.ts';

export type Holding = Pick<PositionView, 'shares' | 'reservedShares' | 'amount'>;

export interface ParsedDraft {
  /** Null until the draft describes an order. */
  terms: OrderRequest | null;
  sizeError?: string;
  priceError?: string;
}

interface Size {
  size?: Pick<OrderRequest, 'amount' | 'shares' | 'all'>;
  error?: string;
}

const asShown = (shares: Micros): Micros => ((shares + CENT / 2n) / CENT) * CENT;

export function freeShares(holding: Holding): Micros {
  return fromDecimal(holding.shares) - fromDecimal(holding.reservedShares);
}

const inHundredths = (value: Micros): string => toDecimal((value / CENT) * CENT);

/** What to put in the shares field for so many shares, or for all that are held if that is less. */
export function sharesText(shares: Micros, holding?: Holding): string {
  if (holding && shares >= fromDecimal(holding.shares)) return allSharesText(holding);
  return shares < CENT ? toDecimal(shares) : inHundredths(shares);
}

export function allSharesText(holding: Holding): string {
  const held = fromDecimal(holding.shares);
  return toDecimal(asShown(held) || held);
}

function readDollars(typed: string): Size {
  const { value, error } = readAmount(typed, 'it');
  const invalid = (problem: string): Size => ({ error: `Invalid amount: ${problem}.` });
  if (value === undefined) return error ? invalid(error) : {};
  if (value < MIN_BUY)
    return invalid(`it must be equal to or greater than ${toDecimal(MIN_BUY)} USDC`);
  if (value % CENT !== 0n) return invalid('it must be in whole cents');
  return { size: { amount: toDecimal(value) } };
}

/** `holding` is null when there is none, and undefined when it is not known or does not matter. */
function readShares(typed: string, holding: Holding | null | undefined): Size {
  const { value, error } = readPositive(typed, 'The number of shares');
  if (value === undefined) return { error };
  if (holding === null) return { error: 'You hold none of these shares' };
  if (holding) {
    const held = fromDecimal(holding.shares);
    // The figure on screen is rounded. Whoever types it means everything, and wants no dust.
    if (value === held || value === asShown(held)) return { size: { all: true } };
    if (value > held) return { error: `You hold only ${formatShares(held)} shares` };
    if (value > freeShares(holding)) {
      const reserved = formatShares(holding.reservedShares);
      return {
        error: `Your open orders hold ${reserved} of your shares. Cancel them, or sell all`,
      };
    }
  }
  return { size: { shares: toDecimal(value) } };
}

export function readDraft(marketId: string, draft: Draft, holding?: Holding | null): ParsedDraft {
  const { outcomeId: outcome, position, side, kind } = draft;
  const { size, error: sizeError } =
    side === 'buy' && kind === 'market'
      ? readDollars(draft.amount)
      : readShares(draft.shares, side === 'sell' ? holding : undefined);
  const order = size ? { marketId, outcome, position, side, ...size } : null;
  if (kind === 'market') return { terms: order, sizeError };

  const { value: limit, error: priceError } = readCents(draft.limitCents, 'Limit price');
  const terms: OrderRequest | null =
    order && limit ? { ...order, limitPrice: toDecimal(limit), timeInForce: 'gtc' } : null;
  return { terms, sizeError, priceError };
}
