import { Schema } from 'mongoose';
import { defineTable } from '../../../ledger/index.ts';
import { derivedId } from '../../../platform/ids.ts';
import type { Time } from '../../../shared/time.ts';
import type { GameReport } from './sources/report.ts';

export type Source = 'feed' | 'file' | 'demo';

/** How long before kick-off a game opens, and how long after it a postponed game may be played. */

export interface GameRow extends GameReport {
  _id: string;
  source: Source;
  /** Once play has begun its market never reopens, since part of the score is known. */
  started: boolean;
  /** When the report that last changed it was asked for. */
  reportedAt: Time;
  marketId: string | null;
  /** A week after the kick-off for which its market opened. A later game is void. */
  playBy: Time | null;
}

/** In the ledger, so that a game and its market change in one command. */
export const games = defineTable(
  'games',
  new Schema<GameRow>({
    _id: String,
    sport: String,
    eventId: String,
    kickoff: Number,
    timeKnown: Boolean,
    status: String,
    away: Object,
    home: Object,
    score: Object,
    period: String,
    homeChance: BigInt,
    source: String,
    started: Boolean,
    reportedAt: Number,
    marketId: String,
    playBy: Number,
  })
    .index({ kickoff: 1, _id: 1 })
    .index({ status: 1, kickoff: 1 })
    .index({ eventId: 1 })
    .index({ marketId: 1 }),
);

/** Known before the market opens, so that a command can name it among its needs. */
export const marketIdFor = (gameId: string): string => derivedId('game market', gameId);

export const isOver = ({ status }: GameReport): boolean =>
  status === 'final' || status === 'cancelled';

export const matchup = ({ away, home }: GameReport): string => `${away.name} @ ${home.name}`;
