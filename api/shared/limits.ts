import { CENT, ONE, type Micros } from './money.ts';

export const MIN_BUY = CENT;
/** The least that a resting order is worth at its own price. */
export const MIN_RESTING = CENT;
export const MIN_LIQUIDITY = 10n * ONE;
export const MAX_PROVIDERS = 100;
export const MAX_FEE_RATE: Micros = 100_000n;
/** Less may be withdrawn when it is all the cash that the account has. */
export const MIN_WITHDRAWAL = ONE;
/** A smaller transfer with no owner is counted in the console, and listed only on request. */
export const DUST_BELOW = 10n * CENT;
/** By card or bank. The provider has narrower limits of its own. */
export const MIN_PURCHASE = ONE;
export const MAX_PURCHASE = 100_000n * ONE;
export const DEFAULT_FAUCET_AMOUNT = 1_000n * ONE;
export const MAX_FAUCET_AMOUNT = 1_000_000n * ONE;

export const MIN_OUTCOMES = 2;
export const MAX_OUTCOMES = 50;
export const MAX_OPEN_ORDERS_PER_MARKET = 1_000;
/** Keeps the record of an order's step inside one MongoDB document. */
export const MAX_MAKERS_PER_ORDER = 4_000;
/** The same for the holdings and orders that a new outcome changes. */
export const MAX_SPLIT_HOLDINGS = 10_000;
export const MAX_BATCH_ITEMS = 100;
/** How many stored candles one that is asked for may be made from. */
export const MAX_CANDLE_PARTS = 366;
export const MAX_BREAKER_SECONDS = 3_600;
export const MAX_DEAD_MAN_SECONDS = 86_400;

export const MAX_PAGE_SIZE = 500;
export const MAX_HISTORY_POINTS = 500;
export const MAX_CLARIFICATIONS = 20;
export const MAX_WATCHED_MARKETS = 500;
export const MAX_SUBSCRIPTIONS = 200;

/** The longest that each text may be, in characters. */
export const MAX_LENGTH = {
  id: 64,
  email: 254,
  password: 256,
  name: 100,
  handle: 24,
  addressLabel: 40,
  title: 200,
  description: 5_000,
  rules: 5_000,
  outcomeName: 100,
  evidence: 2_000,
  reason: 2_000,
  clarification: 2_000,
  comment: 2_000,
  search: 200,
} as const;
