import { Schema } from 'mongoose';
import type { Holding, MarketCore, Order, Time, Trade } from '../engine/index.ts';
import type { Micros } from '../shared/money.ts';
import type { MarketStatus } from '../shared/trading.ts';
import { defineTable } from './table.ts';

/** What a market's creator wrote. The ledger stores it with the market and never reads it. */
export interface Listing {
  title: string;
  description: string;
  rules: string;
  category: string;
  outcomeNames: string[];
  liquidity: Micros;
  searchWords: string[];
}

export interface Resolution {
  kind: 'winner' | 'split' | 'void';
  evidence: string;
  decidedBy: string;
  resolvedAt: Time;
}

export interface MarketRow extends Listing, Omit<MarketCore, 'id'> {
  _id: string;
  createdAt: Time;
  status: MarketStatus;
  resolution: Resolution | null;
  paidOut: boolean;
  prices: Micros[];
  /** When `prices` last changed. */
  pricedAt: Time;
  /** The number of the last trade or book update. */
  seq: number;
  /** Sorts markets by recent volume; see `heatAfter`. */
  heat: number;
  /** When the market next needs closing, releasing or paying out. */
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
    outcomeNames: [String],
    liquidity: BigInt,
    searchWords: [String],
    funderId: String,
    closesAt: Number,
    liquidityParameter: BigInt,
    reserves: [BigInt],
    funderShares: [BigInt],
    openingPrices: [BigInt],
    collateral: BigInt,
    volume: BigInt,
    payouts: [BigInt],
    nextSerial: Number,
    createdAt: Number,
    status: String,
    resolution: Object,
    paidOut: Boolean,
    prices: [BigInt],
    pricedAt: Number,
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
    .index({ dueAt: 1 }),
);

export interface HoldingRow extends Holding {
  _id: string;
  marketId: string;
  status: 'active' | 'settled';
}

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
    openedAt: Number,
    settledAt: Number,
  })
    .index({ marketId: 1, status: 1, accountId: 1 })
    .index({ accountId: 1, openedAt: -1, _id: -1 }),
);

export function holdingId(marketId: string, holding: Holding): string {
  return `${marketId}-p${holding.serial}`;
}

export interface OrderRow extends Order {
  _id: string;
  marketId: string;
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
    remaining: BigInt,
    reservedCash: BigInt,
    filledShares: BigInt,
    filledAmount: BigInt,
    createdAt: Number,
  })
    .index({ accountId: 1, createdAt: -1, _id: -1 })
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
