// Sits under every query: shows what is stored while the request is on its way, or if it fails.
import { noop, type Query, type QueryClient, type QueryPersister } from '@tanstack/react-query';
import { currentAccountId } from '../account.ts';
import { hasStatus } from '../api.ts';
import { keys } from '../keys.ts';
import { OfflineError, waitAtMost } from './connection.ts';
import type { Saved } from './database.ts';
import { accountOf, isStored, marketFilterOf } from './policy.ts';
import { withDatabase, type Database } from './withDatabase.ts';

/** A browser's storage can hang too. */
const MAX_RECALL_MS = 5_000;
/** Stored markets are only some of all, so a search waits this long for the server's. */
const SEARCH_PATIENCE_MS = 1_500;

const restored = new WeakSet<Query>();
const answered = new WeakSet<Query>();

/** Whether its data came from this device, and the server has not replaced it yet. */
export const isRestored = (query: Query): boolean => restored.has(query);

export function restore(query: Query, saved: Saved | undefined): void {
  if (!saved || answered.has(query) || saved.updatedAt <= query.state.dataUpdatedAt) return;
  restored.add(query);
  query.setData(saved.data, { updatedAt: saved.updatedAt, manual: true });
  query.invalidate();
}

/** The cookie may be another account's by now, or nobody's. Only the server can say. */
async function confirmAccount(client: QueryClient, accountId: string): Promise<void> {
  const session = client.getQueryCache().find({ queryKey: keys.session });
  if (!session || !isRestored(session)) return;
  await session.fetch();
  if (currentAccountId(client) !== accountId) throw new Error('The account has changed');
}

/** On a device's first visit there is nothing to look for, and Dexie can wait. */
function createPersister(isFirstVisit: boolean): QueryPersister {
  return async (fetchAnswer, context, query) => {
    const { queryKey, queryHash } = query;
    const filter = marketFilterOf(queryKey);
    const accountId = accountOf(queryKey);
    const show = (find: (db: Database) => Promise<Saved | undefined>): Promise<void> =>
      withDatabase(find).then((saved) => restore(query, saved));
    const recall = async (): Promise<void> => {
      if (isStored(queryKey) && !answered.has(query)) await show((db) => db.recall(queryKey));
    };
    const search = async (): Promise<void> => {
      if (filter && query.state.data === undefined) await show((db) => db.searchSaved(filter));
    };

    const recalling = isFirstVisit ? undefined : recall();
    const patience = setTimeout(() => void search(), SEARCH_PATIENCE_MS);
    try {
      if (accountId !== null) await confirmAccount(context.client, accountId);
      return await fetchAnswer(context);
    } catch (error) {
      if (hasStatus(error, 404) && error.code) {
        if (isStored(queryKey)) void withDatabase((db) => db.remove(queryHash));
        answered.add(query);
        if (restored.delete(query)) query.setState({ data: undefined, dataUpdatedAt: 0 });
      } else {
        const lastResort = error instanceof OfflineError ? search : noop;
        await waitAtMost(MAX_RECALL_MS, (recalling ?? recall()).then(lastResort));
      }
      throw error;
    } finally {
      clearTimeout(patience);
    }
  };
}

export function showStoredFirst(client: QueryClient, isFirstVisit: boolean): void {
  client.setQueryDefaults([], { persister: createPersister(isFirstVisit) });
  client.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated') return;
    const query = event.query as Query;
    if (event.action.type === 'success' && !event.action.manual) {
      answered.add(query);
      restored.delete(query);
    }
    // A request that is cancelled puts back a state in which the stored data passes for fresh.
    if (event.action.type === 'setState' && isRestored(query)) query.invalidate();
  });
}
