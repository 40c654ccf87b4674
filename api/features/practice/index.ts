import type { Deps, Feature } from '../deps.ts';
import { demoGamesJob } from './demo/games.ts';
import { faucetRoutes } from './faucet.ts';

export { playDemoGames } from './demo/games.ts';
export { seedDemo } from './demo/seed.ts';

export function practice(deps: Deps): Feature {
  return { routes: faucetRoutes(deps), jobs: [demoGamesJob(deps)] };
}
