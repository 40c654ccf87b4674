// Reads what a trader will want offline, whether or not they have opened it.
import {
  CancelledError,
  hashKey,
  noop,
  type QueryClient,
  type QueryKey,
} from '@tanstack/react-query';
import { SPORTS } from '#shared/sports';
import type { MarketView, PortfolioView } from '#shared/views';
import { currentAccountId } from '../account.ts';
import { alertsQuery } from '../alerts.ts';
import { keys } from '../keys.ts';
import { priceHistoryQuery } from '../marketActivity.ts';
import { marketQuery, trendingQuery } from '../markets.ts';
import { inboxList, unreadQuery } from '../notices.ts';
import { openOrdersQuery } from '../orders.ts';
import { pagedQuery } from '../paging.ts';
import type { QueryOf } from '../queryClient.ts';
import { sleep } from '../sleep.ts';
import {
  portfolioQuery,
  positionsQuery,
  transactionsList,
  valueHistoryQuery,
} from '../portfolio.ts';
import { gamesQuery } from '../sports.ts';
import { openStopsQuery } from '../stops.ts';
import { watchlistQuery } from '../watchlist.ts';
import { connectionChanged, isOffline } from './connection.ts';
import { withDatabase } from './withDatabase.ts';

const MAX_MARKETS = 50;
/** The range that the portfolio's chart opens with. */
const VALUE_RANGE = '1W';
const CHANGE_DELAY_MS = 500;
/** A program that trades on the same account must not keep its owner's phone busy. */
const REST_MS = 3_000;
const REPEAT_MS = 5 * 60_000;

/** False where nothing can be stored. */
async function needsSaving(key: QueryKey): Promise<boolean> {
  const age = await withDatabase(
    async (db) => Date.now() - ((await db.read(hashKey(key)))?.updatedAt ?? 0),
  );
  return age !== undefined && age > REPEAT_MS;
}

/** The market, and the chart that its page opens with. */
async function fetchMarket(client: QueryClient, id: string): Promise<void> {
  const query = marketQuery(id);
  const market = (await needsSaving(query.queryKey))
    ? await client.query({ ...query, staleTime: 0 })
    : ((await withDatabase((db) => db.recall(query.queryKey)))?.data as MarketView | undefined);
  const chart = priceHistoryQuery(id, market?.status === 'active' ? '1D' : 'ALL');
  if (await needsSaving(chart.queryKey)) await client.query({ ...chart, staleTime: 0 });
}

async function fetchAhead(client: QueryClient, accountId: string): Promise<void> {
  // What has changed was marked so by a live message or by the write that changed it.
  const unlessFresh = { staleTime: REPEAT_MS };
  // Started together, they would hold up a tap. The account may leave before the last one starts.
  const inOwnTask = async <Data>(start: () => Promise<Data>): Promise<Data> => {
    await sleep(0);
    if (currentAccountId(client) !== accountId) throw new CancelledError();
    return start();
  };
  const read = <Data>(query: QueryOf<Data>): Promise<Data> =>
    inOwnTask(() => client.query({ ...query, ...unlessFresh }));
  const [held, watched] = await Promise.all([
    read(positionsQuery(accountId, { status: 'active' })),
    read(watchlistQuery(accountId)),
    read(portfolioQuery(accountId)),
    inOwnTask(() =>
      client.infiniteQuery({ ...pagedQuery(transactionsList(accountId)), ...unlessFresh }),
    ),
    read(positionsQuery(accountId, { status: 'settled' })),
    read(openOrdersQuery(accountId)),
    read(openStopsQuery(accountId)),
    read(alertsQuery(accountId)),
    read(unreadQuery(accountId)),
    inOwnTask(() => client.infiniteQuery({ ...pagedQuery(inboxList(accountId)), ...unlessFresh })),
    read(valueHistoryQuery(accountId, VALUE_RANGE)),
    read(trendingQuery),
    ...SPORTS.map((sport) => read(gamesQuery(sport))),
  ]);

  const ids = new Set([...held.map(({ marketId }) => marketId), ...watched.map(({ id }) => id)]);
  for (const id of [...ids].slice(0, MAX_MARKETS)) {
    if (isOffline() || currentAccountId(client) !== accountId) return;
    await fetchMarket(client, id).catch(noop);
  }
}

/** Changes with the account, its money, watchlist and inbox, but not with prices. */
function stateOfAccount(client: QueryClient): string {
  const accountId = currentAccountId(client);
  const own = keys.account(accountId);
  const { cash, reserved } = client.getQueryData<PortfolioView>(own.portfolio) ?? {};
  const watched = client.getQueryData<MarketView[]>(own.watchlist)?.length;
  // A count not yet read is none, so that reading it calls for no second round.
  const unread = client.getQueryData<{ count: number }>(own.unreadNotices)?.count ?? 0;
  return [accountId, cash, reserved, watched, unread].join();
}

export function keepFetchingAhead(client: QueryClient): void {
  let isRunning = false;
  let isWanted = false;
  let known = stateOfAccount(client);

  async function run(): Promise<void> {
    isRunning = true;
    while (isWanted) {
      await sleep(CHANGE_DELAY_MS);
      isWanted = false;
      const accountId = currentAccountId(client);
      if (accountId === null || isOffline()) continue;
      await fetchAhead(client, accountId).catch((error: unknown) => {
        // A screen that closes cancels the request that it shared.
        if (error instanceof CancelledError) want();
      });
      await sleep(REST_MS);
    }
    isRunning = false;
  }

  function want(): void {
    isWanted = true;
    if (!isRunning) void run();
  }

  client.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated' || event.action.type !== 'success') return;
    const state = stateOfAccount(client);
    if (state !== known) want();
    known = state;
  });
  connectionChanged.subscribe(want);
  const wantIfVisible = (): void => (document.hidden ? undefined : want());
  document.addEventListener('visibilitychange', wantIfVisible);
  setInterval(wantIfVisible, REPEAT_MS);
  want();
}
