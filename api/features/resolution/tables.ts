import { Schema } from 'mongoose';
import { defineTable } from '../../ledger/index.ts';
import type { Time } from '../../shared/time.ts';

export interface DisputeRow {
  _id: string;
  marketId: string;
  proposalId: string;
  accountId: string;
  reason: string;
  createdAt: Time;
}

export const disputes = defineTable(
  'disputes',
  new Schema<DisputeRow>({
    _id: String,
    marketId: String,
    proposalId: String,
    accountId: String,
    reason: String,
    createdAt: Number,
  })
    .index({ proposalId: 1, createdAt: -1, _id: -1 })
    .index({ accountId: 1 }),
);

export type AcceptanceRow = Omit<DisputeRow, 'reason'>;

export const acceptances = defineTable(
  'acceptances',
  new Schema<AcceptanceRow>({
    _id: String,
    marketId: String,
    proposalId: String,
    accountId: String,
    createdAt: Number,
  }),
);

/** By the creator's id. */
export const trustMarks = defineTable(
  'trust_marks',
  new Schema<{ _id: string; trusted: boolean }>({ _id: String, trusted: Boolean }),
);
