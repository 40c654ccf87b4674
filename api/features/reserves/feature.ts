import type { Deps, Feature } from '../deps.ts';
import { checkingJob } from './check.ts';
import { rootMemoJob } from './memos.ts';
import { publishingJob } from './publish.ts';
import { Reconciler } from './reconciler.ts';
import { recoveryJob } from './recovery.ts';
import { reserveRoutes } from './routes.ts';
import { warningsJob } from './warnings.ts';

export function reservesFeature(deps: Deps): Feature {
  const reconciler = new Reconciler(deps);
  return {
    routes: reserveRoutes(deps, reconciler),
    jobs: [
      checkingJob(deps),
      publishingJob(deps),
      rootMemoJob(deps),
      recoveryJob(deps, reconciler),
      warningsJob(deps),
    ],
  };
}
