// Reads what a trader will want offline, whether or not they have opened it.
import { CancelledError, noop } from '@tanstack/react-query';
import pLimit from 'p-limit';
import { currentAccountId } from '../session/account.ts';
import { definedQueries, type DefinedQuery } from '../cache/defineQuery.ts';
import { marketQuery } from '../queries/markets.ts';
import { unreadQuery } from '../queries/notices.ts';
import { portfolioQuery, positionsQuery } from '../queries/portfolio.ts';
import { onQueryData } from '../cache/queryClient.ts';
import { sleep } from '../util/sleep.ts';
import { watchlistQuery } from '../queries/watchlist.ts';
import { connectionChanged, isOffline } from '../api/connection.ts';
import { withStore } from './withStore.ts';

const MAX_MARKETS = 50;
/** A browser has six connections to a server, and a tap must find one free. */
const MAX_AT_ONCE = 2;
const CHANGE_DELAY_MS = 500;
/** A program that trades on the same account must not keep its owner's phone busy. */
const REST_MS = 3_000;
const REPEAT_MS = 5 * 60_000;

/** The stored answer, or the server's if that is old. Undefined where nothing can be stored. */
async function storedOrFetched<Params, Data>(
  defined: DefinedQuery<Params, Data>,
  params: Params,
): Promise<Data | undefined> {
  const found = await withStore(async (store) => ({ stored: await store.read(defined, params) }));
  if (!found) return undefined;
  const { data, updatedAt = 0 } = found.stored ?? {};
  return Date.now() - updatedAt > REPEAT_MS ? defined.fetch(params, 0) : data;
}

async function prefetchMarket(marketId: string): Promise<void> {
  const market = await storedOrFetched(marketQuery, { marketId });
  for (const defined of definedQueries) {
    const paramsFor = defined.offline?.prefetchForMarket;
    if (market && paramsFor) await storedOrFetched(defined, paramsFor(market));
  }
}

async function prefetch(accountId: string): Promise<void> {
  await import('./loadQueries.ts');
  const limit = pLimit(MAX_AT_ONCE);
  const fetchAll = (
    paramsOf: (offline: (typeof definedQueries)[number]['offline']) => unknown[],
  ): Promise<PromiseSettledResult<unknown>[]> =>
    Promise.allSettled(
      definedQueries.flatMap((defined) =>
        paramsOf(defined.offline).map((params) =>
          limit(() => {
            if (currentAccountId() !== accountId) throw new CancelledError();
            // What has changed was marked stale by a live message or by the write that changed it.
            return defined.fetch(params, REPEAT_MS);
          }),
        ),
      ),
    );
  const results = [
    ...(await fetchAll((offline) =>
      offline?.prefetch === true ? [undefined] : (offline?.prefetch ?? []),
    )),
    ...(await fetchAll((offline) => offline?.prefetchNext?.() ?? [])),
  ];

  const held = positionsQuery.getData({ status: 'active' })?.map(({ marketId }) => marketId) ?? [];
  const watched = watchlistQuery.getData()?.map(({ id }) => id) ?? [];
  for (const id of [...new Set([...held, ...watched])].slice(0, MAX_MARKETS)) {
    if (isOffline() || currentAccountId() !== accountId) break;
    await prefetchMarket(id).catch(noop);
  }
  for (const result of results) {
    if (result.status === 'rejected' && result.reason instanceof CancelledError)
      throw result.reason;
  }
}

/** Changes with the account, its money, watchlist and inbox, but not with prices. */
function stateOfAccount(): string {
  const { cash, reserved } = portfolioQuery.getData() ?? {};
  // A count not yet read is none, so that reading it calls for no second round.
  const unread = unreadQuery.getData()?.count ?? 0;
  return [currentAccountId(), cash, reserved, watchlistQuery.getData()?.length, unread].join();
}

export function keepPrefetching(): void {
  let isRunning = false;
  let isWanted = false;
  let known = stateOfAccount();

  async function run(): Promise<void> {
    isRunning = true;
    while (isWanted) {
      await sleep(CHANGE_DELAY_MS);
      isWanted = false;
      const accountId = currentAccountId();
      if (accountId === null || isOffline()) continue;
      await prefetch(accountId).catch((error: unknown) => {
        // A screen that closes cancels the request that it shared.
        if (error instanceof CancelledError) want();
        else console.warn('The prefetch could not load its queries', error);
      });
      await sleep(REST_MS);
    }
    isRunning = false;
  }

  function want(): void {
    isWanted = true;
    if (!isRunning) void run();
  }

  onQueryData(() => {
    const state = stateOfAccount();
    if (state !== known) want();
    known = state;
  });
  connectionChanged.subscribe(want);
  const wantIfVisible = (): void => (document.hidden ? undefined : want());
  document.addEventListener('visibilitychange', wantIfVisible);
  setInterval(wantIfVisible, REPEAT_MS);
  want();
}
