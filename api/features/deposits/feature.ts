import type { Deps, Feature } from '../deps.ts';
import { withDepositRecords } from './records.ts';
import { depositRoutes } from './routes.ts';
import { suspenseJob } from './suspense.ts';

/** Crediting transfers to their owners, and bets that are paid by a transfer. */
export function depositsFeature(deps: Deps): Feature {
  return { routes: depositRoutes(deps), jobs: [suspenseJob(withDepositRecords(deps))] };
}
