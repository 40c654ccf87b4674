import { Schema } from 'mongoose';
import { defineModel } from '../../../platform/db/model.ts';
import type { Forecast } from './score.ts';

export interface RecordRow {
  /** The market's id. */
  _id: string;
  category: string;
  /** Null for a market that is left out. */
  forecast: Forecast | null;
}

export const records = defineModel(
  'accuracy_records',
  new Schema<RecordRow>({ _id: String, category: String, forecast: Object }).index({ category: 1 }),
);
