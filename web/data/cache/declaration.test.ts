// @vitest-environment jsdom
// The whole data layer, started as the app starts it, with queries that only this file declares.
import { hashKey, type QueryKey } from '@tanstack/react-query';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { aMarket, aSite, aUser } from '../../testing/fixtures.ts';
import { LiveUpdates } from '../live/liveUpdates.ts';
import { SocketServer, until } from '../live/testing/socketServer.ts';
import { categoriesQuery } from '../queries/markets.ts';
import { startOfflineCache } from '../offline/index.ts';
import type { Entry } from '../offline/store.ts';
import { CACHE_VERSION } from '../offline/version.ts';
import { queryClient } from './queryClient.ts';
import { refreshAfterTrade } from './refresh.ts';
import { setUser, startSession } from '../session/session.ts';
import { siteQuery } from '../queries/site.ts';
import { defineQuery, definedQueries } from './defineQuery.ts';

// Node has no IndexedDB, so a map stands for Dexie's table. The browser tests run the real one.
const rows = vi.hoisted(() => new Map<string, Entry>());
vi.mock('../offline/store.ts', () => ({
  read: (query: { key: (params: unknown) => QueryKey }, params: unknown) =>
    rows.get(hashKey(query.key(params))),
  write: (entries: Entry[]) => entries.forEach((entry) => rows.set(entry.hash, entry)),
  markets: () => new Map(),
}));
const storedRows = () => Object.fromEntries([...rows].map(([hash, { data }]) => [hash, data]));

const ada = aUser({ id: 'ada' });
const rain = aMarket({ id: 'rain' });

const fetchEarnings = vi.fn(() => Promise.resolve({ earned: '1', cash: '0' }));
const earningsQuery = defineQuery({
  scope: 'account',
  key: ['earnings'],
  fetch: () => fetchEarnings(),
  offline: { hasFigures: true, prefetch: true },
  live: { balance: ({ cash }, { patch }) => patch((earnings) => ({ ...earnings, cash })) },
});

const fetchHolders = vi.fn((marketId: string) => Promise.resolve([`${marketId} holder`]));
const holdersQuery = defineQuery({
  scope: 'public',
  key: ['holders'],
  fetch: ({ marketId }: { marketId: string }) => fetchHolders(marketId),
  offline: { hasFigures: false, prefetchForMarket: ({ id }) => ({ marketId: id }) },
  live: { odds_update: 'refresh' },
});

const digestQuery = defineQuery({
  scope: 'account',
  key: ['example-digest'],
  fetch: () => Promise.resolve({ movers: [{ change: '0.1', market: rain }] }),
  containsMarkets: true,
});

const ANSWERS: Record<string, unknown> = {
  '/api/auth/user': ada,
  '/api/site': aSite(),
  '/api/sports/leagues': [{ sport: 'NFL', gameCount: 1 }],
  '/api/watchlist': [rain],
  '/api/markets/rain': rain,
};
const server = new SocketServer();
let live: LiveUpdates;

/** As the first release wrote it. */
const firstPaint = (queryKey: string[], data: unknown) =>
  JSON.stringify({
    buster: CACHE_VERSION,
    timestamp: Date.now(),
    clientState: {
      mutations: [],
      queries: [
        {
          queryKey,
          queryHash: hashKey(queryKey),
          state: { data, dataUpdatedAt: Date.now(), status: 'success', fetchStatus: 'idle' },
        },
      ],
    },
  });

beforeAll(async () => {
  vi.stubGlobal('indexedDB', { deleteDatabase: () => rows.clear() });
  vi.stubGlobal('fetch', (path: string) => {
    const { pathname } = new URL(path, location.href);
    // One route that fails must not keep the others from being prefetched.
    if (pathname === '/api/alerts') return Promise.resolve(Response.json({}, { status: 500 }));
    return Promise.resolve(Response.json(ANSWERS[pathname] ?? []));
  });
  localStorage.setItem('hunch:first-paint', firstPaint(['categories'], [{ slug: 'weather' }]));
  live = new LiveUpdates({ url: (await server.start()).url, WebSocket });
  // The connection's opening outdates what was read before it, so the prefetch waits for that.
  const opened = until(() => expect(live.socket.status).toBe('open'));
  startOfflineCache(opened);
  live.followAccount();
  startSession();
  await opened;
});

afterAll(async () => {
  live.socket.close();
  await server.stop();
});

const EARNINGS = '["account","ada","earnings"]';

test('a declared query is prefetched and stored, for each watched market too', async () => {
  await expect.poll(storedRows).toMatchObject({
    [EARNINGS]: { earned: '1', cash: '0' },
    '["holders",{"marketId":"rain"}]': ['rain holder'],
  });
  expect(rows.get(EARNINGS)).toMatchObject({ kind: 'account', account: 'ada' });
});

test('the queries of screens that were never loaded are prefetched, under their released keys', async () => {
  await expect
    .poll(() => Object.keys(storedRows()))
    .toEqual(
      expect.arrayContaining([
        '["account","ada","notices","inbox"]',
        '["account","ada","notices","unread"]',
        '["account","ada","open-orders",{"marketId":null}]',
        '["account","ada","open-stops"]',
        '["account","ada","portfolio"]',
        '["account","ada","positions",{"status":"settled"}]',
        '["account","ada","transactions"]',
        '["account","ada","value-history","1W"]',
        '["account","ada","watchlist"]',
        '["in-market","rain","history","1D"]',
        '["markets","games","list","NFL"]',
        '["markets","one","rain"]',
        '["markets","trending"]',
      ]),
    );
});

test('no two queries share a key', () => {
  const keys = definedQueries.flatMap(({ declaration: { key }, isPrivate }) =>
    typeof key === 'function' ? [] : hashKey([isPrivate, ...key]),
  );
  expect(keys.length).toBeGreaterThan(30);
  expect(keys).toEqual([...new Set(keys)]);
});

test('a live message changes it, in memory and in storage', async () => {
  server.send({ type: 'balance', cash: '7', reserved: '0' });
  await expect.poll(() => earningsQuery.getData()).toEqual({ earned: '1', cash: '7' });
  await expect.poll(storedRows).toMatchObject({ [EARNINGS]: { cash: '7' } });
});

test("odds reach a market at any depth, and only that market's queries", async () => {
  await digestQuery.fetch(undefined, 0);
  for (const marketId of ['rain', 'snow']) {
    await holdersQuery.fetch({ marketId }, 0);
    onTestFinished(holdersQuery.observe({ marketId }));
  }
  fetchHolders.mockClear();
  const outcomes = rain.outcomes.map(({ id }, index) => ({
    id,
    probability: index ? '0.1' : '0.9',
  }));

  server.send({ type: 'odds_update', marketId: 'rain', seq: rain.seq + 1, volume: '0', outcomes });

  await expect.poll(() => digestQuery.getData()?.movers[0]?.market).toMatchObject({ outcomes });
  expect(fetchHolders.mock.calls).toEqual([['rain']]);
});

test("a trade outdates the account's queries and the market's, and no other market's", async () => {
  await earningsQuery.fetch(undefined, 0);
  for (const marketId of ['rain', 'snow']) await holdersQuery.fetch({ marketId }, 0);
  const keys = [
    earningsQuery.key(),
    ...['rain', 'snow'].map((marketId) => holdersQuery.key({ marketId })),
  ];

  refreshAfterTrade('rain');

  expect(keys.map((key) => queryClient.getQueryState(key)?.isInvalidated)).toEqual([
    true,
    true,
    false,
  ]);
});

test('its stored answer shows when the server fails, and one with no `offline` is not stored', async () => {
  await expect.poll(storedRows).toMatchObject({ [EARNINGS]: { cash: '0' } });
  queryClient.removeQueries({ queryKey: earningsQuery.key() });
  fetchEarnings.mockRejectedValue(new Error('No answer'));

  await expect(earningsQuery.fetch(undefined, 0)).rejects.toThrow('No answer');

  expect(earningsQuery.getData()).toEqual({ earned: '1', cash: '0' });
  expect(Object.keys(storedRows()).join()).not.toContain('digest');
});

test('what localStorage held is read, and stays when another query is saved beside it', async () => {
  await siteQuery.fetch(undefined, 0);
  await expect
    .poll(() => localStorage.getItem('hunch:first-paint'))
    .toMatch(/weather.*tradingHalted/);
  expect(categoriesQuery.getData()).toEqual([{ slug: 'weather' }]);
});

test('a private query cannot be kept where signing out would leave it', () => {
  const offline = { hasFigures: false, firstPaint: true };
  const fetch = () => Promise.resolve(null);
  expect(() => defineQuery({ scope: 'account', key: ['secret'], fetch, offline })).toThrow(
    'private',
  );
});

test('signing out wipes it, and a late answer to a write does not bring it back', async () => {
  await setUser(null);
  earningsQuery.setData(undefined, { earned: '2', cash: '0' }, ada.id);

  expect(earningsQuery.cached()).toEqual([]);
  await expect.poll(() => Object.keys(storedRows()).join()).not.toContain('ada');
});
