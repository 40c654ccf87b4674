import type { GameStatus, Sport, TeamSide } from '../../../../shared/markets/sports.ts';
import type { Micros } from '../../../../shared/money.ts';
import type { Time } from '../../../../shared/time.ts';

export interface Team {
  name: string;
  abbr: string;
  /** Wins and losses, such as `9-7-1`. */
  record: string | null;
  /** Its main colour first, as `#1d428a`. */
  colors?: string[];
  /** Where the source says that its crest is. Never given to a browser. */
  logo?: string;
}

export type Score = Record<TeamSide, number>;

/** By the betting line. The away team has what is left. */
export interface Chances {
  /** Null without a line. */
  homeChance: Micros | null;
  /** Only where the draw is an outcome. */
  drawChance?: Micros;
}

/** The `detail` of a game that was stopped after it began. */
export const SUSPENDED = 'Suspended';

/** What one source says of one game. */
export interface GameReport extends Record<TeamSide, Team>, Chances {
  sport: Sport;
  /** ESPN's id for the game, which nflverse carries too. */
  eventId: string | null;
  kickoff: Time;
  /** False while only the day is known. `kickoff` is then its start in US Eastern time. */
  timeKnown: boolean;
  status: GameStatus;
  score: Score | null;
  /** The part of a live game, such as `3rd quarter`. */
  period: string | null;
  /** How a game ended or stopped, if not in the usual way, such as `Overtime`. */
  detail?: string | null;
  /** Decides in place of `score` when a soccer game went on beyond 90 minutes. */
  fullTimeScore?: Score | null;
  /** Which game of a double-header it is. */
  gameNumber?: number;
}

export interface Reading {
  reports: GameReport[];
  /** A sentence for each game that was left out. */
  problems: string[];
}

export { UnreadableError } from '../../../../platform/sheets/unreadable.ts';
