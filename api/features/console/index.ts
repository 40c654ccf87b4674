import type { Deps, Feature } from '../deps.ts';
import { consoleRoutes } from './routes.ts';
import { suspendedOrdersJob } from './suspension.ts';

export function operatorConsole(deps: Deps): Feature {
  return { routes: consoleRoutes(deps), jobs: [suspendedOrdersJob(deps)] };
}
