import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import type { Micros } from '../../../shared/money.ts';

export interface TotalRow {
  _id: string;
  board: string;
  accountId: string;
  profit: Micros;
  volume: Micros;
  /** Whether shares in another's market were sold, merged or paid. Nothing else earns a rank. */
  realised: boolean;
}

export const totals = defineModel(
  'leaderboard_totals',
  new Schema<TotalRow>({
    _id: String,
    board: String,
    accountId: String,
    profit: BigInt,
    volume: BigInt,
    realised: Boolean,
  })
    .index({ board: 1, realised: 1, profit: -1, accountId: 1 })
    .index({ accountId: 1, board: 1 }),
);

/** Every line up to this one is in the totals. Lines' ids rise in the order of their commits. */
export const bookmark = defineModel(
  'leaderboard_bookmark',
  new Schema<{ _id: 'bookmark'; lastLine: string }>({ _id: String, lastLine: String }),
);
