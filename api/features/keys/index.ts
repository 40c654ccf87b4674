import type { z } from 'zod';
import { hashOfKey, keyRows, newKey, type KeyRow } from '../../http/keys.ts';
import { route } from '../../http/route.ts';
import { newId } from '../../platform/ids.ts';
import { insertIfRoom } from '../../platform/quota.ts';
import { keyEndpoints as endpoints, type keyView } from '../../shared/endpoints/keys.ts';
import { HunchError } from '../../shared/errors.ts';
import { MAX_KEYS } from '../../shared/keys.ts';
import type { Deps, Feature } from '../deps.ts';

function present(row: KeyRow): z.output<typeof keyView> {
  return {
    id: row._id,
    name: row.name,
    scope: row.scope,
    ending: row.ending,
    createdAt: row.createdAt.toISOString(),
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
  };
}

export function apiKeys({ db, now }: Deps): Feature {
  const rows = keyRows(db);

  return {
    routes: [
      route(endpoints.createKey, async ({ user, input }) => {
        const key = newKey();
        const row: KeyRow = {
          ...input,
          _id: newId(),
          userId: user.id,
          hash: hashOfKey(key),
          ending: key.slice(-4),
          createdAt: new Date(now()),
          lastUsedAt: null,
        };
        const quota = { owner: user.id, counted: { userId: user.id }, most: MAX_KEYS };
        if (!(await insertIfRoom(rows, row, quota))) {
          const message = `An account has at most ${MAX_KEYS} API keys. Revoke one first.`;
          throw new HunchError('limit_reached', message);
        }
        return { ...present(row), key };
      }),

      route(endpoints.listKeys, async ({ user }) => {
        const own = await rows.find({ userId: user.id }).sort({ createdAt: -1 }).lean();
        return own.map(present);
      }),

      route(endpoints.revokeKey, async ({ user, input }) => {
        const { deletedCount } = await rows.deleteOne({ _id: input.id, userId: user.id });
        if (deletedCount === 0) throw new HunchError('not_found', 'You have no such API key');
        return null;
      }),
    ],
  };
}
