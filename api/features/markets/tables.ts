import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import { defineModel } from '../../platform/db/model.ts';
import type { ListedCategory } from '../../shared/markets/categories.ts';
import type { RollingTotal } from '../controls/index.ts';

export interface Watchlist {
  /** The account's id. */
  _id: string;
  /** In the order of their bookmarking. */
  marketIds: string[];
}

export const watchlists = defineModel(
  'watchlists',
  new Schema<Watchlist>({ _id: String, marketIds: [String] }),
);

/** The id of the one row of each table below, which is absent until an operator first changes it. */
export const CURRENT = 'current';

export const categoryList = defineTable(
  'categories',
  new Schema<{ _id: string; categories: ListedCategory[] }>({ _id: String, categories: [Object] }),
);

export const pins = defineTable(
  'pins',
  new Schema<{ _id: string; marketIds: string[] }>({ _id: String, marketIds: [String] }),
);

/** What each API key has put into new markets, by the key's id. */
export const keySpending = defineTable(
  'key_spending',
  new Schema<{ _id: string; spent: RollingTotal }>({ _id: String, spent: Object }),
);
