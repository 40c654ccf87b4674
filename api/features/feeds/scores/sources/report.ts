import type { GameStatus, Sport, TeamSide } from '../../../../shared/markets/sports.ts';
import type { Micros } from '../../../../shared/money.ts';
import type { Time } from '../../../../shared/time.ts';

export interface Team {
  name: string;
  abbr: string;
  /** Wins and losses, such as `9-7-1`. */
  record: string | null;
}

export type Score = Record<TeamSide, number>;

/** What one source says of one game. */
export interface GameReport extends Record<TeamSide, Team> {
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
  /** The home team's chance by the betting line; null without a line. */
  homeChance: Micros | null;
}

export interface Reading {
  reports: GameReport[];
  /** A sentence for each game that was left out. */
  problems: string[];
}

export { UnreadableError } from '../../../../platform/sheets/unreadable.ts';
