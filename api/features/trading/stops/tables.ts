import { Schema } from 'mongoose';
import { defineTable } from '../../../ledger/index.ts';
import { at } from '../../../shared/invariant.ts';
import { FIRST_VERSION } from '../../../shared/markets/changes.ts';
import { priceOf } from '../../../shared/markets/pricing.ts';
import {
  isTriggered,
  type StopCancelReason,
  type StopKind,
  type StopStatus,
} from '../../../shared/markets/stops.ts';
import type { Position } from '../../../shared/markets/trading.ts';
import type { Micros } from '../../../shared/money.ts';
import type { Time } from '../../../shared/time.ts';

/** How a holding stood after a line of its owner's statement. */
export interface Checkpoint {
  line: string;
  shares: Micros;
  bought: Micros;
}

/** A stop-loss or a take-profit. Its row is always written whole. */
export interface StopRow {
  _id: string;
  /** Its caller's, so unique only within the account. */
  id: string;
  accountId: string;
  marketId: string;
  /** The version for which it was set. Format 2 has none, which means the first. */
  marketVersion?: number;
  /** A holding that is sold out ends for good, so a stop never passes to a later one. */
  holdingId: string;
  outcome: number;
  position: Position;
  kind: StopKind;
  triggerPrice: Micros;
  worstPrice: Micros;
  /** Never more than the holding has had at any time from the stop's making to `checked`. */
  shares: Micros;
  checked: Checkpoint;
  status: StopStatus;
  cancelReason: StopCancelReason | null;
  /** An id of the ledger's, once its end is news to its owner. They rise in the order of commits. */
  firing: string | null;
  orderId: string | null;
  filledShares: Micros;
  filledAmount: Micros;
  createdAt: Time;
  endedAt: Time | null;
}

export const stops = defineTable(
  'stops',
  new Schema<StopRow>({
    _id: String,
    id: String,
    accountId: String,
    marketId: String,
    marketVersion: Number,
    holdingId: String,
    outcome: Number,
    position: String,
    kind: String,
    triggerPrice: BigInt,
    worstPrice: BigInt,
    shares: BigInt,
    checked: Object,
    status: String,
    cancelReason: String,
    firing: String,
    orderId: String,
    filledShares: BigInt,
    filledAmount: BigInt,
    createdAt: Number,
    endedAt: Number,
  })
    .index({ accountId: 1, createdAt: -1, _id: -1 })
    .index({ status: 1, accountId: 1, createdAt: -1, _id: -1 })
    .index({ firing: 1 }),
);

/** How many stops each account has open, by its id. */
export const stopCounts = defineTable(
  'stop_counts',
  new Schema<{ _id: string; open: number }>({ _id: String, open: Number }),
);

export const stopRowId = (accountId: string, id: string): string => `${accountId}:${id}`;

export const versionSetFor = (stop: StopRow): number => stop.marketVersion ?? FIRST_VERSION;

type Trigger = Pick<StopRow, 'outcome' | 'position' | 'kind' | 'triggerPrice'>;

export function priceFor({ outcome, position }: Trigger, prices: Micros[]): Micros {
  return priceOf(position, at(prices, outcome));
}

export function isPassed(stop: Trigger, prices: Micros[]): boolean {
  return isTriggered(stop.kind, stop.triggerPrice, priceFor(stop, prices));
}

/** An open stop that has sold something goes on selling, wherever that has moved the price. */
export const hasBegun = ({ filledShares }: StopRow): boolean => filledShares > 0n;
