import { Schema } from 'mongoose';
import { defineModel } from '../../platform/db/model.ts';
import type { Time } from '../../shared/time.ts';

export interface DemoProgress {
  _id: 'demo';
  today: Time;
  done: boolean;
}

export const demoProgress = defineModel(
  'demo',
  new Schema<DemoProgress>({ _id: String, today: Number, done: Boolean }),
);
