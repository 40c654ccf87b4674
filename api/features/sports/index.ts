import type { Deps, Feature } from '../deps.ts';
import { consoleRoutes } from './console.ts';
import { gameRoutes } from './routes.ts';
import { SportsSync } from './sync.ts';

export { games } from './games.ts';
export { feedHealth } from './health.ts';
export { dueToOpen, openDueGames } from './opening.ts';
export { recordGames } from './record.ts';
export { fetchScoreboard } from './sources/fetch.ts';
export { MAX_SOURCE_MB, readGamesFile } from './sources/file.ts';
export { homeChanceOf } from './sources/lines.ts';
export { UnreadableError, type GameReport, type Reading, type Team } from './sources/report.ts';

export function sports(deps: Deps): Feature {
  const sync = new SportsSync(deps);
  return { routes: [...gameRoutes(deps), ...consoleRoutes(deps, sync)], jobs: [sync.job] };
}
