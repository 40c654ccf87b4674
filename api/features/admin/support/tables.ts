import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import type { LookPart } from '../../../shared/support.ts';
import type { Time } from '../../../shared/time.ts';

/** What one operator saw of one account within one hour. */
export interface LookRow {
  _id: string;
  operatorId: string;
  accountId: string;
  parts: LookPart[];
  firstAt: Time;
  lastAt: Time;
}

export const looks = defineModel(
  'account_looks',
  new Schema<LookRow>({
    _id: String,
    operatorId: String,
    accountId: String,
    parts: [String],
    firstAt: Number,
    lastAt: Number,
  })
    .index({ firstAt: -1, _id: -1 })
    .index({ accountId: 1, firstAt: -1, _id: -1 }),
);

export interface NoteRow {
  _id: string;
  accountId: string;
  operatorId: string;
  text: string;
  createdAt: Time;
}

export const notes = defineModel(
  'account_notes',
  new Schema<NoteRow>({
    _id: String,
    accountId: String,
    operatorId: String,
    text: String,
    createdAt: Number,
  }).index({ accountId: 1, createdAt: -1, _id: -1 }),
);
