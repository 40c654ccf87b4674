import { Schema } from 'mongoose';
import { defineTable } from '../../../ledger/index.ts';
import { defineModel } from '../../../platform/db/model.ts';
import type { Coin } from '../../../shared/markets/coins.ts';
import type { PriceTerms, SourceState } from '../../../shared/markets/price-markets.ts';
import type { Time } from '../../../shared/time.ts';
import type { LatestPrice, Reading } from './sources/candles.ts';

/** What one source gave for a market. A reading is taken once, and never changes. */
export interface Figures {
  start: Reading | null;
  end: Reading | null;
}

export interface PriceMarketRow {
  /** The market's. */
  _id: string;
  terms: PriceTerms;
  /** One for each source, in the order of `sourceNames`. */
  figures: Figures[];
  /** The earliest time whose price is still to be read. Null once the feed has had its say. */
  awaits: Time | null;
}

/** In the ledger, so that a market's last reading and its proposal are one command. */
export const priceMarkets = defineTable(
  'price_markets',
  new Schema<PriceMarketRow>({
    _id: String,
    terms: Object,
    figures: [Object],
    awaits: Number,
  }).index({ awaits: 1 }),
);

/** How the last attempt of any process went. */
export interface SourceRow {
  _id: string;
  state: SourceState;
  problem: string | null;
  attemptedAt: Time;
  /** No process asks again before then. */
  restsUntil: Time;
  latest?: LatestPrice;
}

export const sourceRowId = (name: string, coin: Coin): string => `${name}/${coin}`;

export const sourceRows = defineModel(
  'price_sources',
  new Schema<SourceRow>({
    _id: String,
    state: String,
    problem: String,
    attemptedAt: Number,
    restsUntil: Number,
    latest: Object,
  }),
);
