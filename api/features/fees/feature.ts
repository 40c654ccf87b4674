import type { Deps, Feature } from '../deps.ts';
import { feeRoutes } from './routes.ts';

/** The rate at which markets open. The engine charges it. */
export function feesFeature(deps: Deps): Feature {
  return { routes: feeRoutes(deps) };
}
