import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from 'mongoose';
import { route, type Route } from '../../http/route.ts';
import { primaryOf } from '../../platform/db/primary.ts';
import { siteEndpoints } from '../../shared/endpoints/site.ts';
import { HunchError } from '../../shared/errors.ts';
import type { Deps } from '../deps.ts';

const TIMEOUT_MS = 2_000;

/** A secondary answers a ping too, but can take no order. */
async function takesWrites(db: Connection): Promise<boolean> {
  if (primaryOf(db).isDown) return false;
  const hello = await db.getClient().db().command({ hello: 1 });
  return hello.isWritablePrimary === true;
}

/** Tells a load balancer whether to send this process any more work. */
export function readinessRoutes({ db }: Deps, leaving: AbortSignal): Route[] {
  // Callers share a question that is still open, so that none pile up while the database hangs.
  let asking: Promise<boolean> | undefined;
  const ask = (): Promise<boolean> =>
    (asking ??= takesWrites(db)
      .catch(() => false)
      .finally(() => (asking = undefined)));

  return [
    route(siteEndpoints.ready, async () => {
      if (leaving.aborted) throw new HunchError('unavailable', 'The server is shutting down.');
      if (await Promise.race([ask(), sleep(TIMEOUT_MS, false, { ref: false })])) {
        return { status: 'ready' as const };
      }
      throw new HunchError('unavailable', 'The database is not taking writes.');
    }),
  ];
}
