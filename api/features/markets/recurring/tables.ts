import { Schema } from 'mongoose';
import { defineTable } from '../../../ledger/index.ts';
import type { Hold, Schedule } from '../../../shared/markets/recurrence.ts';
import type { Time } from '../../../shared/time.ts';
import type { MarketTerms } from '../create.ts';

export interface TemplateRow {
  _id: string;
  /** The operator who made it. They pay for its markets, and are their creator. */
  ownerId: string;
  terms: Omit<MarketTerms, 'endDate'>;
  schedule: Schedule;
  status: 'active' | 'paused' | 'deleted';
  hold: Hold | null;
  /** Counted from 0. Those before it have opened or were missed. */
  nextOccurrence: number;
  /** When that one opens. */
  dueAt: Time;
  openedCount: number;
  lastMarketId: string | null;
  createdAt: Time;
}

/** In the ledger, so that a market opens and its template moves on in one commit. */
export const templates = defineTable(
  'market_templates',
  new Schema<TemplateRow>({
    _id: String,
    ownerId: String,
    terms: Object,
    schedule: Object,
    status: String,
    hold: String,
    nextOccurrence: Number,
    dueAt: Number,
    openedCount: Number,
    lastMarketId: String,
    createdAt: Number,
  }).index({ status: 1, dueAt: 1 }),
);

export const NOT_DELETED = { status: { $in: ['active', 'paused'] as TemplateRow['status'][] } };
