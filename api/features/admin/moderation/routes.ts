import { route, type Route } from '../../../http/route.ts';
import { VERDICTS } from '../../../shared/controls.ts';
import { reportEndpoints as endpoints } from '../../../shared/endpoints/reports.ts';
import type { Deps } from '../../deps.ts';
import { fileReport, judge } from './cases.ts';
import { listCases } from './present.ts';

export function moderationRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.report, async ({ user, input }) => {
      await fileReport(deps, user.id, input);
      return null;
    }),

    route(endpoints.listReports, ({ input }) => listCases(deps.db, input)),

    ...VERDICTS.map((verdict) =>
      route(endpoints[verdict], async ({ user, input }) => {
        await judge(deps, user.id, verdict, input);
        return null;
      }),
    ),
  ];
}
