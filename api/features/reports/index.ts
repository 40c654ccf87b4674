import { route } from '../../http/route.ts';
import { reportEndpoints as endpoints } from '../../shared/endpoints/reports.ts';
import { VERDICTS } from '../../shared/controls.ts';
import type { Deps, Feature } from '../deps.ts';
import { fileReport, judge } from './cases.ts';
import { listCases } from './present.ts';

export { countOpenCases } from './cases.ts';

export function reports(deps: Deps): Feature {
  return {
    routes: [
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
    ],
  };
}
