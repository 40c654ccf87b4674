import { Schema } from 'mongoose';
import type { Holding, MarketCore, Order, Trade } from '../engine/index.ts';
import { defineTable } from '../ledger/index.ts';
import type { Resolver } from '../shared/markets/resolvers.ts';
import type { MarketStatus } from '../shared/markets/trading.ts';
import type { Micros } from '../shared/money.ts';
import type { Time } from '../shared/time.ts';
import type { PriceRanges } from './candles.ts';
import type { Proposal, Ruling } from './stored-result.ts';

/** What a market's creator wrote. */
export interface Listing {
  title: string;
  description: string;
  rules: string;
  /** A slug, which may since have been retired. */
  category: string;
  tags?: string[];
  outcomeNames: string[];
  /** Null once its picture has been removed. Read both through `imageAt`. */
  imageId?: string | null;
  outcomeImageIds?: (string | null)[];
  /** The outcome from which new ones can be split, if it opened with one. */
  otherOutcome?: number;
  /** What the provisions that are in the pool cost. */
  liquidity: Micros;
  searchWords: string[];
  /** Who proposes the result. */
  resolver: Resolver;
  /** What a feed has said that a void pays. Read it through `voidPayoutsOf`. */
  voidPrices?: Micros[];
  /** It is one of dozens a day that differ only in their time, and that share this name. */
  series?: string;
}

/** The wait for an operator after a restore. */
export interface Review {
  copyTakenAt: Time;
  /** An operator has halted the market too. */
  staysHalted: boolean;
}

export interface Resolution extends Omit<Ruling, 'payouts'> {
  /** Null when a proposal became final by itself. */
  operatorId: string | null;
  resolvedAt: Time;
}

/** Absent from a market that has not changed since format 2. Read them through `coreOf`. */
type SinceFormat3 = 'provisions' | 'feeTerms' | 'undividedFees';

/** The engine's fields as they are stored. The hash chain fixes these names. */
export interface StoredCore
  extends Omit<MarketCore, 'id' | SinceFormat3>, Partial<Pick<MarketCore, SinceFormat3>> {
  /** The creator. Read it through `creatorOf`. */
  funderId: string;
  /** The creator's spare shares in format 2, which `provisions` supersedes. */
  funderShares?: Micros[];
}

export interface MarketRow extends Listing, StoredCore, PriceRanges {
  _id: string;
  createdAt: Time;
  /** The end date. A proposal brings `closesAt` forward, and its rejection puts that back. */
  endsAt: Time;
  status: MarketStatus;
  halted: boolean;
  /** The halt is not an operator's, and ends when the market's feed works again. */
  awaitsFeed?: boolean;
  /** A market under review is halted, and its payout stands still too. */
  review?: Review | null;
  /** Left out of lists and search. */
  hidden: boolean;
  /** Set by the first order of anyone but the creator. */
  rulesLocked: boolean;
  /** Absent until the first change. Read it through `versionOf`. */
  version?: number;
  /** When its creator last changed the wording. */
  editedAt?: Time;
  /** Orders of an earlier version still rest. Nothing trades until all are cancelled. */
  clearingBook?: boolean;
  clarifications: { text: string; createdAt: Time }[];
  /** Stays after the market is resolved, as the record of what was proposed. */
  proposal: Proposal | null;
  /** Its creator has used their one proposal before the end date. */
  pausedEarly?: boolean;
  /** An operator has rejected a result of its creator or its feed. */
  resultRejected?: boolean;
  resolution: Resolution | null;
  paidOut: boolean;
  prices: Micros[];
  /** When `prices` last changed. */
  pricedAt: Time;
  /** The number of the last trade or book update. */
  seq: number;
  /** The trending score; see `trending.ts`. */
  heat: number;
  /** When the market next needs closing, releasing, resolving or paying out. */
  dueAt: Time | null;
}

export const markets = defineTable(
  'markets',
  new Schema<MarketRow>({
    _id: String,
    title: String,
    description: String,
    rules: String,
    category: String,
    tags: [String],
    outcomeNames: [String],
    imageId: String,
    outcomeImageIds: [String],
    otherOutcome: Number,
    liquidity: BigInt,
    searchWords: [String],
    funderId: String,
    closesAt: Number,
    poolClosesAt: Number,
    bookPrice: BigInt,
    liquidityParameter: BigInt,
    reserves: [BigInt],
    funderShares: [BigInt],
    provisions: [Object],
    feeTerms: Object,
    undividedFees: BigInt,
    openingPrices: [BigInt],
    collateral: BigInt,
    volume: BigInt,
    payouts: [BigInt],
    nextSerial: Number,
    createdAt: Number,
    resolver: String,
    series: String,
    endsAt: Number,
    status: String,
    halted: Boolean,
    awaitsFeed: Boolean,
    review: Object,
    hidden: Boolean,
    rulesLocked: Boolean,
    version: Number,
    editedAt: Number,
    clearingBook: Boolean,
    clarifications: [Object],
    proposal: Object,
    pausedEarly: Boolean,
    resultRejected: Boolean,
    resolution: Object,
    paidOut: Boolean,
    voidPrices: Object,
    prices: [BigInt],
    pricedAt: Number,
    range: Object,
    earlierRanges: Object,
    seq: Number,
    heat: Number,
    dueAt: Number,
  })
    .index({ heat: -1, _id: -1 })
    .index({ volume: -1, _id: -1 })
    .index({ createdAt: -1, _id: -1 })
    .index({ closesAt: 1, _id: 1 })
    .index({ status: 1, category: 1, closesAt: 1 })
    .index({ searchWords: 1 })
    .index({ tags: 1 }, { sparse: true })
    .index({ imageId: 1 }, { sparse: true })
    .index({ hidden: 1 }, { partialFilterExpression: { hidden: true } })
    .index({ outcomeImageIds: 1 }, { sparse: true })
    .index({ status: 1, 'feeTerms.rate': -1 })
    .index({ 'provisions.providerId': 1 }, { sparse: true })
    .index({ 'provisions.notice.endsAt': 1 }, { sparse: true })
    .index({ funderId: 1, createdAt: -1, _id: -1 })
    .index({ 'review.copyTakenAt': 1 }, { sparse: true })
    .index({ dueAt: 1 }),
);

export interface HoldingRow extends Holding {
  _id: string;
  marketId: string;
  status: 'active' | 'settled';
}

export const BY_HOLDER = { marketId: 1, status: 1, accountId: 1 } as const;

export const holdings = defineTable(
  'holdings',
  new Schema<HoldingRow>({
    _id: String,
    marketId: String,
    status: String,
    serial: Number,
    accountId: String,
    outcome: Number,
    position: String,
    shares: BigInt,
    reserved: BigInt,
    cost: BigInt,
    bought: BigInt,
    spent: BigInt,
    returned: BigInt,
    fees: BigInt,
    feesInCost: BigInt,
    openedAt: Number,
    settledAt: Number,
  })
    .index(BY_HOLDER)
    .index({ accountId: 1, openedAt: -1, _id: -1 }),
);

export function holdingId(marketId: string, holding: Holding): string {
  return `${marketId}-p${holding.serial}`;
}

export interface OrderRow extends Order {
  _id: string;
  marketId: string;
  /** An id of the ledger's, if its cancelling is news to its owner. They rise with the commits. */
  ending?: string;
}

export const orders = defineTable(
  'orders',
  new Schema<OrderRow>({
    _id: String,
    marketId: String,
    id: String,
    serial: Number,
    accountId: String,
    outcome: Number,
    position: String,
    side: String,
    limitPrice: BigInt,
    timeInForce: String,
    expiresAt: Number,
    status: String,
    cancelReason: String,
    ending: String,
    remaining: BigInt,
    reservedCash: BigInt,
    filledShares: BigInt,
    filledAmount: BigInt,
    fee: BigInt,
    redeemed: BigInt,
    cancelledOrders: Number,
    amendments: Number,
    createdAt: Number,
  })
    .index({ accountId: 1, createdAt: -1, _id: -1 })
    .index({ ending: 1 }, { sparse: true })
    .index({ marketId: 1 }, { partialFilterExpression: { status: 'open' } })
    .index(
      { accountId: 1, status: 1, createdAt: -1, _id: -1 },
      { partialFilterExpression: { status: 'open' } },
    ),
);

/** An order's id is its caller's, so it is unique only within the account. */
export function orderRowId(accountId: string, orderId: string): string {
  return `${accountId}:${orderId}`;
}

export interface TradeRow extends Trade {
  _id: string;
  marketId: string;
  seq: number;
  createdAt: Time;
}

export const trades = defineTable(
  'trades',
  new Schema<TradeRow>({
    _id: String,
    marketId: String,
    seq: Number,
    outcome: Number,
    position: String,
    side: String,
    shares: BigInt,
    amount: BigInt,
    createdAt: Number,
  }).index({ marketId: 1, _id: -1 }),
);
