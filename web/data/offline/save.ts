// Copies the queries that may be stored into the database, as they change.
import type { Query, QueryClient } from '@tanstack/react-query';
import { currentAccountId, onAccountChange } from '../account.ts';
import type { Pages } from '../paging.ts';
import type { Entry } from './database.ts';
import { accountOf, isStored } from './policy.ts';
import { isRestored } from './storedFirst.ts';
import { withDatabase } from './withDatabase.ts';

const AFTER_ANSWER_MS = 100;
/** Live prices can change many times a second. */
const AFTER_PATCH_MS = 3_000;
/** A market that opens from a list this fresh is not asked for again, so no answer follows. */
const JUST_READ_MS = 5_000;

/** Every page that is restored would have to be read again, one after the other. */
function firstPageOf({ pages, pageParams }: Pages<unknown>): Pages<unknown> {
  return { pages: pages.slice(0, 1), pageParams: pageParams.slice(0, 1) };
}

function entryOf({ queryKey: key, queryHash: hash, queryType, state }: Query): Entry {
  const data = queryType === 'infinite' ? firstPageOf(state.data as Pages<unknown>) : state.data;
  return { key, hash, account: accountOf(key), data, updatedAt: state.dataUpdatedAt };
}

/** Nothing is written until `ready`, so that Dexie does not compete with the first paint. */
export function saveAsQueriesChange(client: QueryClient, ready: Promise<void>): void {
  const cache = client.getQueryCache();
  const changed = new Set<Query>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let dueAt = Infinity;

  function flush(): void {
    clearTimeout(timer);
    dueAt = Infinity;
    const seenBy = currentAccountId(client);
    const entries = [...changed]
      .filter((query) => query.state.data !== undefined && !isRestored(query))
      .map(entryOf);
    changed.clear();
    if (entries.length > 0) void ready.then(() => withDatabase((db) => db.write(entries, seenBy)));
  }

  function save(query: Query, withinMs: number): void {
    if (!isStored(query.queryKey)) return;
    changed.add(query);
    if (Date.now() + withinMs >= dueAt) return;
    clearTimeout(timer);
    dueAt = Date.now() + withinMs;
    timer = setTimeout(flush, withinMs);
  }

  cache.subscribe((event) => {
    const query = event.query as Query;
    if (event.type === 'updated' && event.action.type === 'success') {
      save(query, event.action.manual ? AFTER_PATCH_MS : AFTER_ANSWER_MS);
    } else if (event.type === 'added' && Date.now() - query.state.dataUpdatedAt < JUST_READ_MS) {
      save(query, AFTER_ANSWER_MS);
    }
  });
  // What the last account saw stays unwritten, and what is on screen is kept for the next.
  onAccountChange(client, () => {
    changed.clear();
    for (const query of cache.findAll({ type: 'active' })) save(query, AFTER_ANSWER_MS);
  });
  document.addEventListener('visibilitychange', flush);
}
