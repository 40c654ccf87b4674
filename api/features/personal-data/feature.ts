import { route } from '../../http/route.ts';
import { personalDataEndpoints as endpoints } from '../../shared/endpoints/personal-data.ts';
import type { Deps, Feature } from '../deps.ts';
import { closeAccount } from './closing.ts';
import { downloadData } from './download.ts';
import { erasureJob } from './erasure.ts';
import { readOutlook } from './obstacles.ts';

/** A trader's download of their data, and the closing of their account. */
export function personalDataFeature(deps: Deps): Feature {
  return {
    routes: [
      route(endpoints.downloadData, ({ user }) => downloadData(deps, user.id)),
      route(endpoints.closingOutlook, ({ user }) => readOutlook(deps, user.id)),
      route(endpoints.closeAccount, (call) => closeAccount(deps, call)),
    ],
    jobs: [erasureJob(deps)],
  };
}
