// Hands a message to each cached query whose declaration has a handler for it.
import type { Query } from '@tanstack/react-query';
import type { ServerMessage } from '#shared/live';
import type { LiveQuery } from '../cache/declaration.ts';
import { cachedQueries } from '../cache/defineQuery.ts';
import { refreshQuery } from '../cache/refresh.ts';
import { patchQuery } from './patch.ts';

type Handler = (message: ServerMessage, query: LiveQuery<unknown, unknown>) => void;

/** The least time between two refetches of a query that messages keep outdating. */
const THROTTLE_MS = 1_000;

/** Whether each was outdated again since its last refetch. */
const throttled = new WeakMap<Query, boolean>();

function refreshThrottled(query: Query): void {
  const isResting = throttled.has(query);
  throttled.set(query, isResting);
  if (isResting) return;
  refreshQuery(query);
  setTimeout(() => {
    const isOutdated = throttled.get(query);
    throttled.delete(query);
    if (isOutdated) refreshThrottled(query);
  }, THROTTLE_MS);
}

export function dispatch(message: ServerMessage): void {
  const about = 'marketId' in message ? message.marketId : undefined;
  for (const { query, defined, params, marketId } of cachedQueries()) {
    const handler = defined.declaration.live?.[message.type] as Handler | 'refresh' | undefined;
    if (!handler || (about && marketId && about !== marketId)) continue;
    const refresh = (): void => refreshThrottled(query);
    if (handler === 'refresh') refresh();
    else {
      const { data } = query.state;
      handler(message, { params, data, refresh, patch: (change) => patchQuery(query, change) });
    }
  }
}
