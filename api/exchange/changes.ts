// A market's version, and the public record of how its wording has changed.
import { Schema } from 'mongoose';
import { defineTable } from '../ledger/index.ts';
import { refuse, type Refusal } from '../shared/errors.ts';
import {
  FIRST_VERSION,
  VERSION_REQUIRED_MS,
  type AuthorRole,
  type ChangedField,
} from '../shared/markets/changes.ts';
import type { Time } from '../shared/time.ts';
import type { MarketRow } from './tables.ts';

/** Who makes a change, and why. */
export interface Authorship {
  role: AuthorRole;
  /** Null for the feed. */
  authorId: string | null;
  reason: string | null;
}

/** What is added, an outcome or a clarification, comes from null. What is removed goes to null. */
export interface FieldChange {
  field: ChangedField;
  from: string | null;
  to: string | null;
}

export interface MarketChangeRow extends Authorship {
  _id: string;
  marketId: string;
  fields: FieldChange[];
  /** The market's, after this change. */
  version: number;
  createdAt: Time;
}

export const marketChanges = defineTable(
  'market_changes',
  new Schema<MarketChangeRow>({
    _id: String,
    marketId: String,
    fields: [Object],
    version: Number,
    role: String,
    authorId: String,
    reason: String,
    createdAt: Number,
  }).index({ marketId: 1, _id: -1 }),
);

export const versionOf = ({ version }: MarketRow): number => version ?? FIRST_VERSION;

/** Refuses an order or a stop whose sender may have read other wording than today's. */
export function versionRefusal(
  market: MarketRow,
  seen: number | undefined,
  now: Time,
): Refusal | undefined {
  if (seen === versionOf(market)) return undefined;
  if (seen !== undefined) {
    return refuse('market_changed', 'This market has changed since you read it. Read it again.');
  }
  if (market.editedAt === undefined || now >= market.editedAt + VERSION_REQUIRED_MS)
    return undefined;
  const message =
    'The creator has just edited this market. Read it again, and send its version as marketVersion.';
  return refuse('market_changed', message);
}
