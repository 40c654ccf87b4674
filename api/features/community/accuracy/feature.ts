import { route } from '../../../http/route.ts';
import { coalesceCalls } from '../../../platform/async/coalesce-calls.ts';
import { leaderboardEndpoints as endpoints } from '../../../shared/endpoints/leaderboard.ts';
import { slugsOf } from '../../../shared/markets/categories.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { AccuracyView } from '../../../shared/views.ts';
import type { Deps, Feature } from '../../deps.ts';
import { requireCategory } from '../../markets/index.ts';
import { inCategory, recordResolved } from './records.ts';
import { score } from './score.ts';
import { records } from './tables.ts';

export function accuracy(deps: Deps): Feature {
  const { db } = deps;
  const record = coalesceCalls(() => recordResolved(db));
  /** By category. Records are only ever added, so their number says whether a view is current. */
  const cache = new Map<string | undefined, { count: number; view: AccuracyView }>();

  async function readAccuracy(slug: string | undefined): Promise<AccuracyView> {
    const category = slug === undefined ? undefined : await requireCategory(deps, slug);
    const key = category && slugsOf(category).join();
    const { count } = await record();
    const cached = cache.get(key);
    if (cached?.count === count) return cached.view;

    const rows = await records(db).find(inCategory(category)).lean();
    const view = score(rows.flatMap(({ forecast }) => forecast ?? []));
    cache.set(key, { count, view });
    return view;
  }

  return {
    routes: [route(endpoints.accuracy, ({ input }) => readAccuracy(input.category))],
    jobs: [
      {
        name: 'record-accuracy',
        everyMs: MINUTE,
        async run(stopping) {
          let done = false;
          while (!done && !stopping.aborted) ({ done } = await record());
        },
      },
    ],
  };
}
