// Accounts sends notices, so nothing here may import it, or any feature that does.
import type { Deps, Feature } from '../deps.ts';
import { inboxRoutes } from './inbox.ts';
import { deviceRoutes } from './push/devices.ts';
import { pushJob } from './push/job.ts';
import { PushServices, type PushFetch } from './push/services.ts';

export { watchInboxes } from './changes.ts';
export { afterChanges, followLedger, type NudgedJob, type Progress } from './following.ts';
export { unreadAmong } from './inbox.ts';
export type { NoticeContent } from './models.ts';
export { noticeId, notify, type NewNotice } from './notify.ts';
export { PUSH_JOB } from './push/job.ts';
export type { PushFetch };

export function notices(deps: Deps, fetchPush?: PushFetch): Feature {
  const services = new PushServices(deps, fetchPush);
  return {
    routes: [...inboxRoutes(deps.db), ...deviceRoutes(deps, services)],
    jobs: [pushJob(deps, services)],
  };
}
