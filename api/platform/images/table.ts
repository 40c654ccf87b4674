import { Schema } from 'mongoose';
import type { Time } from '../../shared/time.ts';
import { defineModel } from '../db/model.ts';

export interface ImageRow {
  /** Derived from the file and its uploader. */
  _id: string;
  /** WebP, as `encode.ts` made it. */
  bytes: Buffer;
  /** Absent from the server's own, and once the uploader has closed their account. */
  ownerId?: string;
  /** When to ask whether anything still shows it. Absent from the server's own, which stay. */
  checkAt?: Time;
}

export const images = defineModel(
  'images',
  new Schema<ImageRow>({ _id: String, bytes: Buffer, ownerId: String, checkAt: Number }).index(
    { checkAt: 1 },
    { sparse: true },
  ),
);
