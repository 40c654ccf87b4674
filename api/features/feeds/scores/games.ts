import { derivedId } from '../../../platform/ids.ts';
import type { GameReport } from './sources/report.ts';

/** Known before the market opens, so that a command can name it among its needs. */
export const marketIdFor = (gameId: string): string => derivedId('game market', gameId);

export const isOver = ({ status }: GameReport): boolean =>
  status === 'final' || status === 'cancelled';

export const matchup = ({ away, home }: GameReport): string => `${away.name} @ ${home.name}`;
