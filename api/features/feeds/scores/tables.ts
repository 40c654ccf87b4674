import { Schema } from 'mongoose';
import { defineTable } from '../../../ledger/index.ts';
import { defineModel } from '../../../platform/db/model.ts';
import type { FeedState, Sport } from '../../../shared/markets/sports.ts';
import type { Micros } from '../../../shared/money.ts';
import type { Time } from '../../../shared/time.ts';
import type { GameReport } from './sources/report.ts';

export type Source = 'feed' | 'file' | 'demo';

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
  /** Unset until the feed has given a line. A withdrawn one is kept, as what a void pays. */
  feedLine?: 'offered' | 'withdrawn';
  /** Its market was paused for the present lack of a line, even if an operator has resumed it. */
  paused?: boolean;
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
    detail: String,
    fullTimeScore: Object,
    gameNumber: Number,
    homeChance: BigInt,
    drawChance: BigInt,
    source: String,
    started: Boolean,
    reportedAt: Number,
    marketId: String,
    playBy: Number,
    feedLine: String,
    paused: Boolean,
  })
    .index({ kickoff: 1, _id: 1 })
    .index({ status: 1, kickoff: 1 })
    .index({ eventId: 1 })
    .index({ paused: 1 }, { sparse: true })
    .index({ marketId: 1 }),
);

export interface FetchAttempt {
  state: FeedState;
  problems: string[];
  games: number;
}

export interface HealthRow extends FetchAttempt {
  _id: Sport;
  attemptedAt: Time;
  succeededAt?: Time;
}

export const feedHealthRows = defineModel(
  'feed_health',
  new Schema<HealthRow>({
    _id: String,
    state: String,
    problems: [String],
    games: Number,
    attemptedAt: Number,
    succeededAt: Number,
  }),
);

export interface HouseTerms {
  poolSize: Micros;
  /** The most that it may have in unresolved pools at once. */
  cap: Micros;
}

export interface HouseRow extends Partial<HouseTerms> {
  _id: string;
  /** All that it has ever put into pools. */
  staked?: Micros;
}

export const house = defineTable(
  'house',
  new Schema<HouseRow>({ _id: String, poolSize: BigInt, cap: BigInt, staked: BigInt }),
);
