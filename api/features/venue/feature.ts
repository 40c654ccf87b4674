import type { Deps, Feature } from '../deps.ts';
import { backupAlertJob } from './backup-alert.ts';
import { checklistRoutes } from './checklist.ts';
import { invitationRoutes } from './invitations.ts';
import { lookRoutes } from './look.ts';

/** What a host does to make the venue theirs. */
export function venueFeature(deps: Deps): Feature {
  return {
    routes: [...lookRoutes(deps), ...invitationRoutes(deps), ...checklistRoutes(deps)],
    jobs: [backupAlertJob(deps)],
  };
}
