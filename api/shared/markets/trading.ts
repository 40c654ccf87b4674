import { DAY, HOUR, WEEK } from '../time.ts';

export const SIDES = ['buy', 'sell'] as const;
export type Side = (typeof SIDES)[number];

/** YES pays if the outcome wins, NO if any other does. */
export const POSITIONS = ['yes', 'no'] as const;
export type Position = (typeof POSITIONS)[number];

export const TIMES_IN_FORCE = ['ioc', 'gtc', 'fok', 'post_only'] as const;
export type TimeInForce = (typeof TIMES_IN_FORCE)[number];

export const ORDER_STATUSES = ['open', 'filled', 'cancelled'] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export const CANCEL_REASONS = [
  'requested',
  'unfilled',
  'expired',
  'self_trade',
  'sold_all',
  'market_closed',
  'suspended',
  'restored',
  'dust',
  'fill_limit',
  'repriced',
  'market_changed',
  'breaker',
] as const;
export type CancelReason = (typeof CANCEL_REASONS)[number];

/** These follow from the owner's own order or request, whose answer says so, or have a notice of their own. */
const OWN_REASONS = [
  'requested',
  'unfilled',
  'self_trade',
  'sold_all',
  'fill_limit',
  'breaker',
] as const;
export type ImposedReason = Exclude<CancelReason, (typeof OWN_REASONS)[number]>;

export function isImposed(reason: CancelReason | null): reason is ImposedReason {
  return reason !== null && !OWN_REASONS.some((own) => own === reason);
}

export const MARKET_STATUSES = ['active', 'closed', 'proposed', 'disputed', 'resolved'] as const;
export type MarketStatus = (typeof MARKET_STATUSES)[number];

export const RESULT_KINDS = ['winner', 'split', 'void'] as const;
export type ResultKind = (typeof RESULT_KINDS)[number];

export const MARKET_SORTS = ['trending', 'new', 'volume', 'ending'] as const;
export type MarketSort = (typeof MARKET_SORTS)[number];

export const SEARCH_SORTS = ['relevance', ...MARKET_SORTS] as const;
export type SearchSort = (typeof SEARCH_SORTS)[number];

export const CHART_RANGES = ['1H', '6H', '1D', '1W', '1M', 'ALL'] as const;
export type ChartRange = (typeof CHART_RANGES)[number];

/** How far back each range reaches. */
export const RANGE_MS: Record<ChartRange, number> = {
  '1H': HOUR,
  '6H': 6 * HOUR,
  '1D': DAY,
  '1W': WEEK,
  '1M': 30 * DAY,
  ALL: Infinity,
};

export const TRANSACTION_TYPES = [
  'deposit',
  'withdrawal',
  'account_fee',
  'buy',
  'sell',
  'merge',
  'payout',
  'liquidity',
  'liquidity_return',
  'fee_share',
  'split',
  'reward',
  'referral',
  'credit',
  'forfeit',
  'redemption',
  'conversion',
] as const;
export type TransactionType = (typeof TRANSACTION_TYPES)[number];

/** The lines whose `shares` are added to their holding. Those of any other are taken from it. */
export const ADDS_SHARES: readonly TransactionType[] = ['buy', 'split', 'conversion'];

/** Who gets part of a taker's fee. */
export type FeeEarner = 'maker' | 'provider' | 'house';

export const TRANSFER_STATUSES = ['pending', 'completed', 'failed'] as const;
export type TransferStatus = (typeof TRANSFER_STATUSES)[number];
