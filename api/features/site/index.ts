import type { Connection } from 'mongoose';
import { route } from '../../http/route.ts';
import { siteEndpoints as endpoints } from '../../shared/endpoints/site.ts';
import { HunchError } from '../../shared/errors.ts';
import type { Deps, Feature } from '../deps.ts';
import { readPage } from './pages.ts';

const PING_TIMEOUT_MS = 3_000;

async function pingDatabase(db: Connection): Promise<void> {
  try {
    await db.getClient().db().command({ ping: 1 }, { timeoutMS: PING_TIMEOUT_MS });
  } catch (cause) {
    throw new HunchError('unavailable', 'The database cannot be reached.', { cause });
  }
}

export function site({ db, settings }: Deps): Feature {
  const { cluster, socialUrl, onRampUrl, pagesDir } = settings;
  return {
    routes: [
      route(endpoints.health, async () => {
        await pingDatabase(db);
        return { status: 'ok' as const };
      }),

      route(endpoints.site, () => ({ cluster, socialUrl, onRampUrl })),

      route(endpoints.legalPage, async ({ input }) => ({
        markdown: await readPage(pagesDir, input.name),
      })),
    ],
  };
}
