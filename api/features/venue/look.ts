import { route, type Route } from '../../http/route.ts';
import { changeLook } from '../../platform/venue/index.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { logAction } from '../controls/index.ts';
import type { Deps } from '../deps.ts';

export function lookRoutes({ db, ledger }: Deps): Route[] {
  return [
    route(endpoints.setVenue, async ({ user, input: { reason, ...changes } }) => {
      await ledger.submit(
        logAction(user.id, { action: 'set_venue', target: changes.name, reason }),
      );
      return changeLook(db, changes);
    }),
  ];
}
