import { Schema } from 'mongoose';
import { defineModel } from '../../platform/db/model.ts';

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
