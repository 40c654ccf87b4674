// Copies the queries that declare `offline` into the store, as they change.
import type { Query } from '@tanstack/react-query';
import { currentAccountId, onAccountChange } from '../session/account.ts';
import { describeQuery, type CachedQuery } from '../cache/defineQuery.ts';
import type { Pages } from '../cache/paging.ts';
import { onQueryData, queryClient } from '../cache/queryClient.ts';
import { figuresConfirmed, knownAt } from '../live/confirmed.ts';
import { isInStore, isRestored } from './restore.ts';
import type { Entry } from './store.ts';
import { withStore } from './withStore.ts';

const AFTER_ANSWER_MS = 100;
/** Live prices can change many times a second. */
const AFTER_PATCH_MS = 3_000;
/** A market that opens from a list this fresh is not asked for again, so no answer follows. */
const JUST_READ_MS = 5_000;
/** An age is shown in whole minutes, so an answer that has not changed is written no more often. */
const REDATE_MS = 45_000;

/** Every page that is restored would have to be read again, one after the other. */
function firstPageOf({ pages, pageParams }: Pages<unknown>): Pages<unknown> {
  return { pages: pages.slice(0, 1), pageParams: pageParams.slice(0, 1) };
}

function entryOf({ query, defined, accountId }: CachedQuery): Entry {
  const { queryKey, queryHash: hash, queryType, state } = query;
  const data = queryType === 'infinite' ? firstPageOf(state.data as Pages<unknown>) : state.data;
  const isMarkets = !defined.isPrivate && defined.declaration.containsMarkets;
  const kind = isMarkets ? 'markets' : String(queryKey[0]);
  return { hash, kind, account: accountId ?? '', data, updatedAt: knownAt(query) };
}

/** Nothing is written until `ready`, so that Dexie does not compete with the first paint. */
export function saveAsQueriesChange(ready: Promise<void>): void {
  const cache = queryClient.getQueryCache();
  const changed = new Map<Query, CachedQuery>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let dueAt = Infinity;
  let redatedAt = Date.now();

  function flush(): void {
    clearTimeout(timer);
    dueAt = Infinity;
    const seenBy = currentAccountId();
    const entries = [...changed.values()]
      .filter(({ query }) => query.state.data !== undefined && !isRestored(query))
      .map(entryOf);
    changed.clear();
    if (entries.length > 0)
      void ready.then(() => withStore((store) => store.write(entries, seenBy)));
  }

  function save(query: Query, withinMs: number): void {
    const cached = describeQuery(query);
    if (!cached || !isInStore(cached)) return;
    changed.set(query, cached);
    if (Date.now() + withinMs >= dueAt) return;
    clearTimeout(timer);
    dueAt = Date.now() + withinMs;
    timer = setTimeout(flush, withinMs);
  }

  function saveWhatIsShown(): void {
    for (const query of cache.findAll({ type: 'active' })) save(query, AFTER_ANSWER_MS);
  }

  onQueryData((query, isFetched) => save(query, isFetched ? AFTER_ANSWER_MS : AFTER_PATCH_MS));
  cache.subscribe(({ type, query }) => {
    if (type === 'added' && Date.now() - query.state.dataUpdatedAt < JUST_READ_MS) {
      save(query as Query, AFTER_ANSWER_MS);
    }
  });
  // What the last account saw stays unwritten, and what is on screen is kept for the next.
  onAccountChange(() => {
    changed.clear();
    saveWhatIsShown();
  });
  figuresConfirmed.subscribe(() => {
    if (Date.now() - redatedAt < REDATE_MS) return;
    redatedAt = Date.now();
    saveWhatIsShown();
  });
  document.addEventListener('visibilitychange', flush);
}
