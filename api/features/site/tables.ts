import { Schema } from 'mongoose';
import { defineModel } from '../../platform/db/model.ts';

/** What operators wrote in the console. A null text is their choice of the standard one. */
export const legalPages = defineModel(
  'legal_pages',
  new Schema<{ _id: string; markdown: string | null }>({ _id: String, markdown: String }),
);
