import { Schema } from 'mongoose';
import { defineModel } from '../../../../platform/db/model.ts';
import type { Time } from '../../../../shared/time.ts';

interface CrestRow {
  /** Derived from the address that the feed gave. */
  _id: string;
  /** Absent until a fetch has worked. */
  imageId?: string;
  tries: number;
  /** Null once it has its image. */
  retryAt: Time | null;
}

export const crests = defineModel(
  'crests',
  new Schema<CrestRow>({ _id: String, imageId: String, tries: Number, retryAt: Number }),
);
