import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import type { Relation } from '../../../shared/community.ts';
import type { Time } from '../../../shared/time.ts';

export interface RelationRow {
  _id: string;
  /** Who follows, mutes or blocks. */
  accountId: string;
  targetId: string;
  kind: Relation;
  createdAt: Time;
}

export const relationRows = defineModel(
  'relations',
  new Schema<RelationRow>({
    _id: String,
    accountId: String,
    targetId: String,
    kind: String,
    createdAt: Number,
  })
    .index({ accountId: 1, kind: 1, createdAt: -1, _id: -1 })
    .index({ targetId: 1, kind: 1 }),
);
