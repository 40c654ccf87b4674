import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import type { Time } from '../../../shared/time.ts';

/** What operators know of one queue. */
export interface QueueMarkRow {
  /** The queue's name. */
  _id: string;
  /** The entries that they were told of, and that still wait. */
  ids: string[];
  /** No more than the queue has held since they were told. */
  count: number;
  toldAt: Time;
}

export const queueMarks = defineModel(
  'queue_marks',
  new Schema<QueueMarkRow>({ _id: String, ids: [String], count: Number, toldAt: Number }),
);
