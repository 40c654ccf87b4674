// How each kind of game is played and ends. The reader and a market's rules both go by this table.
import { leagueOf, type Discipline } from '../../../shared/markets/leagues.ts';
import type { Sport } from '../../../shared/markets/sports.ts';

export interface Play {
  /** What the start is called. */
  start: string;
  /** A part of regular time, and how many there are. */
  period: string;
  periods: number;
  /** What follows regular time. Without it, more periods do. */
  overtime?: string;
  /** A `draw` is an outcome of its own, judged on regular time. A `split` pays half to each team. */
  levelScore: 'draw' | 'split' | 'impossible';
  /** The rule on who wins. */
  winning: string;
  /** Rules on games that are not played as listed, beyond those of every game. */
  interruptions: string[];
}

const SUSPENSION =
  'A suspended game counts if it is resumed within that week, and is void if not. Betting stays closed once play has begun.';
const REPLAY =
  'A postponed game that is listed anew as another game gets a market of its own, and does not settle this one.';

const PLAY: Record<Discipline, Play> = {
  football: {
    start: 'kick-off',
    period: 'quarter',
    periods: 4,
    overtime: 'Overtime',
    levelScore: 'split',
    winning: "The winner's shares pay $1, overtime included. In a tie, each team's shares pay 50¢.",
    interruptions: [],
  },
  basketball: {
    start: 'tip-off',
    period: 'quarter',
    periods: 4,
    overtime: 'Overtime',
    levelScore: 'impossible',
    winning: "The winner's shares pay $1, every overtime included.",
    interruptions: [SUSPENSION, REPLAY],
  },
  hockey: {
    start: 'face-off',
    period: 'period',
    periods: 3,
    overtime: 'Overtime',
    levelScore: 'impossible',
    winning: "The winner's shares pay $1, overtime and a shoot-out included.",
    interruptions: [SUSPENSION, REPLAY],
  },
  baseball: {
    start: 'first pitch',
    period: 'inning',
    periods: 9,
    levelScore: 'split',
    winning:
      "The winner's shares pay $1, whoever pitches. Extra innings count, and so does a shortened game that is declared final. In a tie, each team's shares pay 50¢.",
    interruptions: [SUSPENSION, REPLAY, 'Each game of a double-header has a market of its own.'],
  },
  soccer: {
    start: 'kick-off',
    period: 'half',
    periods: 2,
    overtime: 'Extra time',
    levelScore: 'draw',
    winning:
      "The score after 90 minutes and stoppage time decides: the leading team's shares pay $1, or Draw's if it is level. Extra time, penalties and the other leg of a tie do not count, whoever goes through.",
    interruptions: [SUSPENSION, 'An abandoned game counts as suspended.', REPLAY],
  },
};

export const playOf = (sport: Sport): Play => PLAY[leagueOf(sport).discipline];

export const hasDraw = (sport: Sport): boolean => playOf(sport).levelScore === 'draw';

const ORDINAL = new Intl.PluralRules('en', { type: 'ordinal' });
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };

/** Such as `3rd quarter`, `11th inning` or `Overtime`. */
export function periodName(play: Play, period: number): string {
  if (period > play.periods && play.overtime) return play.overtime;
  return `${period}${SUFFIXES[ORDINAL.select(period)] ?? 'th'} ${play.period}`;
}

export function rulesOf(sport: Sport): string {
  const { winning, start, interruptions } = playOf(sport);
  const voiding =
    'If the game is cancelled, or does not start within a week of its first time, the market is void and shares pay their price by the last betting line.';
  return [
    winning,
    `Betting closes at ${start}, or sooner if the game is reported to have begun.`,
    [voiding, ...interruptions].join(' '),
    'The final score proposes the result, which holders can dispute for up to an hour.',
  ].join('\n\n');
}
