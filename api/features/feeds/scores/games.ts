import { derivedId } from '../../../platform/ids.ts';
import { DRAW } from '../../../shared/markets/sports.ts';
import { ONE, type Micros } from '../../../shared/money.ts';
import { hasDraw } from './disciplines.ts';
import type { Chances, GameReport } from './sources/report.ts';

/** Known before the market opens, so that a command can name it among its needs. */
export const marketIdFor = (gameId: string): string => derivedId('game market', gameId);

export const isOver = ({ status }: GameReport): boolean =>
  status === 'final' || status === 'cancelled';

/** Soccer names the home team first. */
export function matchup({ sport, away, home, gameNumber }: GameReport): string {
  const teams = hasDraw(sport) ? `${home.name} vs ${away.name}` : `${away.name} @ ${home.name}`;
  return gameNumber ? `${teams} (Game ${gameNumber})` : teams;
}

export const outcomeNamesOf = ({ sport, away, home }: GameReport): string[] =>
  hasDraw(sport) ? [away.name, home.name, DRAW] : [away.name, home.name];

/** The betting line as prices, in the outcomes' order. */
export function pricesOf({ homeChance, drawChance }: Chances): Micros[] | null {
  if (homeChance === null) return null;
  if (drawChance === undefined) return [ONE - homeChance, homeChance];
  return [ONE - homeChance - drawChance, homeChance, drawChance];
}
