import { Schema } from 'mongoose';
import type { Time } from '../../engine/index.ts';
import { defineModel } from '../../platform/model.ts';
import type { Micros } from '../../shared/money.ts';
import type { AlertDirection } from '../../shared/notices.ts';

/** It is deleted once it has been reached, or its market no longer trades. */
export interface AlertRow {
  _id: string;
  accountId: string;
  marketId: string;
  outcome: number;
  direction: AlertDirection;
  price: Micros;
  createdAt: Time;
}

export const alertRows = defineModel(
  'price_alerts',
  new Schema<AlertRow>({
    _id: String,
    accountId: String,
    marketId: String,
    outcome: Number,
    direction: String,
    price: BigInt,
    createdAt: Number,
  })
    .index({ accountId: 1, createdAt: -1 })
    .index({ marketId: 1, outcome: 1, direction: 1, price: 1 }),
);

export function isReached(alert: Pick<AlertRow, 'direction' | 'price'>, price: Micros): boolean {
  return alert.direction === 'above' ? price >= alert.price : price <= alert.price;
}
