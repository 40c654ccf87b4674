import { route, type Route } from '../../http/route.ts';
import { homeEndpoints as endpoints } from '../../shared/endpoints/home.ts';
import { toIso } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { highlightsReader } from './highlights.ts';
import { readRecap } from './recap.ts';
import { lastVisit, recordVisit } from './visits.ts';

export function homeRoutes(deps: Deps): Route[] {
  const highlights = highlightsReader(deps);
  return [
    route(endpoints.listMovers, async () => (await highlights()).movers),
    route(endpoints.getHighlights, highlights),
    route(endpoints.getRecap, async ({ user }) => {
      const now = deps.now();
      const since = await lastVisit(deps.db, user.id, now);
      if (since === null) return { since, asOf: toIso(now), items: [], omitted: 0 };
      return { since: toIso(since), asOf: toIso(now), ...(await readRecap(deps, user.id, since)) };
    }),
    route(endpoints.markRecapSeen, async ({ user, input }) => {
      await recordVisit(deps, user.id, input.at.getTime());
      return null;
    }),
  ];
}
