import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import type { Time } from '../../../shared/time.ts';

/** All that a card says of a position, as text. What its owner left out is not stored. */
export interface Snapshot {
  title: string;
  /** With `label`, such as "Won with" and "Yes". */
  verb: string;
  label: string;
  /** The return, in percent. */
  change: string;
  figures: [label: string, value: string][];
}

export interface ShareRow {
  /** The token in its link. */
  _id: string;
  accountId: string;
  positionId: string;
  marketId: string;
  snapshot: Snapshot;
  showsAmounts: boolean;
  handle: string | null;
  referralCode: string;
  createdAt: Time;
}

export const shares = defineModel(
  'position_shares',
  new Schema<ShareRow>({
    _id: String,
    accountId: String,
    positionId: String,
    marketId: String,
    snapshot: Object,
    showsAmounts: Boolean,
    handle: String,
    referralCode: String,
    createdAt: Number,
  }).index({ accountId: 1, positionId: 1, createdAt: -1 }),
);
