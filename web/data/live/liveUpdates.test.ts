import { QueryObserver, type QueryKey } from '@tanstack/react-query';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import type { SocketOptions } from '#shared/client/live-socket';
import type { ServerMessage } from '#shared/live';
import type { MarketView, OrderView } from '#shared/views';
import { queryClient as client } from '../cache/queryClient.ts';
import { bookQuery, tradesQuery } from '../queries/marketActivity.ts';
import { marketListQuery, marketQuery, trendingQuery } from '../queries/markets.ts';
import { openOrdersQuery } from '../queries/orders.ts';
import {
  heldProposalsQuery,
  portfolioQuery,
  positionsQuery,
  transactionsQuery,
} from '../queries/portfolio.ts';
import { priceHistoryQuery } from '../queries/priceHistory.ts';
import { disputeEligibilityQuery } from '../queries/resolution.ts';
import { watchlistQuery } from '../queries/watchlist.ts';
import { sessionQuery } from '../session/session.ts';
import { knownAt } from './confirmed.ts';
import { LiveUpdates } from './liveUpdates.ts';
import { SocketServer, until } from './testing/socketServer.ts';

const marketId = 'rain';

interface Call {
  queryKey: QueryKey;
  meta?: Record<string, unknown>;
}

/** A declared query, without its fetch and timing. */
function callOf<Params>(
  query: { options: (params: Params, as: string) => Call },
  params?: Params,
): Call {
  const { queryKey, meta } = query.options(params as Params, 'ada');
  return { queryKey, meta };
}

const session = callOf(sessionQuery);
const market = callOf(marketQuery, { marketId });
const trending = callOf(trendingQuery);
const list = callOf(marketListQuery, {});
const book = callOf(bookQuery, { marketId, outcome: 'yes' });
const trades = callOf(tradesQuery, { marketId });
const history = callOf(priceHistoryQuery, { marketId, range: 'ALL' });
const watchlist = callOf(watchlistQuery);
const portfolio = callOf(portfolioQuery);
const openOrders = callOf(openOrdersQuery, { marketId });

const cached = ({ queryKey }: Call) => client.getQueryData(queryKey);
function seed(call: Call, data: unknown) {
  client.getQueryCache().build(client, client.defaultQueryOptions(call));
  client.setQueryData(call.queryKey, data);
}

const outcomesAt = (cents: number) => [
  { id: 'yes', probability: String(cents / 100) },
  { id: 'no', probability: String((100 - cents) / 100) },
];
const marketAt = (seq: number, cents: number, status = 'active') =>
  ({
    id: marketId,
    seq,
    status,
    volume: String(seq),
    liquidityParameter: '1000',
    outcomes: outcomesAt(cents),
  }) as MarketView;
const odds = (seq: number, cents: number) =>
  ({
    type: 'odds_update',
    marketId,
    seq,
    volume: String(seq),
    outcomes: outcomesAt(cents),
  }) as const;
const snapshot = (seq: number): ServerMessage => ({
  type: 'book_snapshot',
  marketId,
  seq,
  books: [{ outcomeId: 'yes', bids: [{ price: '0.4', shares: '5' }], asks: [] }],
  outcomes: outcomesAt(50),
});
const trade = (seq: number) => ({ type: 'trade', marketId, seq, id: `t${seq}` }) as ServerMessage;
const paged = (items: unknown[]) => ({ pages: [{ items }], pageParams: [undefined] });

async function create(options: Partial<SocketOptions> = {}) {
  const server = await new SocketServer().start();
  const subscribed = vi.spyOn(client.getQueryCache(), 'subscribe');
  const live = new LiveUpdates({ url: server.url, WebSocket, retryMs: 10, ...options });
  onTestFinished(async () => {
    live.socket.close();
    for (const { value: stop } of subscribed.mock.results) (stop as () => void)();
    subscribed.mockRestore();
    client.clear();
    await server.stop();
  });
  return { server, live };
}

async function start(options: Partial<SocketOptions> = {}) {
  const { server, live } = await create(options);
  live.followAccount();
  seed(session, { id: 'ada' });
  await until(() => expect(live.socket.status).toBe('open'));

  /** Puts a query on screen. The mock that it returns stands for the REST route. */
  async function show(call: Call, data: unknown) {
    const queryFn = vi.fn<() => Promise<unknown>>().mockResolvedValue(data);
    onTestFinished(new QueryObserver(client, { ...call, queryFn }).subscribe(vi.fn()));
    await until(() => expect(cached(call)).toBeDefined());
    return queryFn;
  }

  /** Returns once the client has handled the messages, which a last one makes known. */
  async function deliver(...messages: ServerMessage[]) {
    const warned = vi.spyOn(console, 'warn').mockReturnValue();
    for (const message of messages) server.send(message);
    server.send({ type: 'error', code: 'invalid', message: 'The end' });
    await until(() => expect(warned).toHaveBeenCalled());
    warned.mockRestore();
  }

  return { server, live, show, deliver };
}

test('odds reach every list and page without a refetch, and never go backwards', async () => {
  const { show, deliver } = await start();
  const route = await show(market, marketAt(1, 50));
  seed(trending, { sports: [marketAt(1, 50)] });
  seed(list, paged([marketAt(1, 50)]));
  seed(watchlist, [marketAt(1, 50)]);

  await deliver(odds(5, 60), odds(3, 55));

  const moved = marketAt(5, 60);
  expect(cached(market)).toEqual(moved);
  expect(cached(trending)).toEqual({ sports: [moved] });
  expect(cached(list)).toEqual(paged([moved]));
  expect(cached(watchlist)).toEqual([moved]);
  expect(route).toHaveBeenCalledOnce();
});

test('an answer older than a message does not undo it', async () => {
  const { deliver } = await start();
  const held: (() => void)[] = [];
  const slowly = (call: Call, data: unknown) =>
    client.query({
      ...call,
      queryFn: () => new Promise((resolve) => held.push(() => resolve(data))),
    });
  const order = { id: 'o1', marketId, status: 'open', filledShares: '0' } as OrderView;
  const answers = [slowly(market, marketAt(1, 50)), slowly(openOrders, [order])];

  await deliver(odds(5, 60), { type: 'order', ...order, status: 'filled' });
  for (const release of held) release();
  await Promise.all(answers);
  await client.query({
    ...trending,
    queryFn: () => ({ sports: [marketAt(2, 52)] }),
  });

  expect(cached(market)).toEqual(marketAt(5, 60));
  expect(cached(trending)).toEqual({ sports: [marketAt(5, 60)] });
  expect(cached(openOrders)).toEqual([]);
});

test('a list that is due to be read again stays due when a price in it moves', async () => {
  const { deliver } = await start();
  seed(trending, { sports: [marketAt(1, 50)] });
  await client.invalidateQueries(trending);
  await deliver(odds(2, 60));
  expect(client.getQueryState(trending.queryKey)?.isInvalidated).toBe(true);
});

test("the stream builds the book, the pool's depth, the trades and the chart", async () => {
  const { live, deliver } = await start();
  seed(market, marketAt(1, 50));
  seed(book, { seq: 0, outcomeId: 'yes', bids: [], asks: [] });
  seed(trades, paged([]));
  seed(history, [{ time: '2025-01-05T00:00:00Z', prices: { yes: '0.5', no: '0.5' } }]);
  live.subscriptions.hold(marketId);
  const level = (price: string, shares: string) =>
    ({ outcomeId: 'yes', side: 'bid', price, shares }) as const;
  const changes = [level('0.4', '0'), level('0.3', '2'), level('0.45', '7')];

  await deliver(snapshot(1), trade(2), trade(2), {
    type: 'book_update',
    marketId,
    seq: 3,
    changes,
    outcomes: outcomesAt(60),
  });

  expect(cached(book)).toMatchObject({
    seq: 3,
    bids: [
      { price: '0.45', shares: '7' },
      { price: '0.3', shares: '2' },
    ],
    pool: { price: '0.6', asks: expect.arrayContaining([{ price: '0.61', shares: '41.847109' }]) },
  });
  expect(cached(trades)).toEqual(paged([{ id: 't2' }]));
  expect(cached(history)).toMatchObject([{ prices: { yes: '0.5' } }, { prices: { yes: '0.6' } }]);
});

test('positions follow the odds, cash the balance, and a fill brings new transactions', async () => {
  const { show, deliver } = await start();
  const active = callOf(positionsQuery, { status: 'active' });
  seed(active, [{ marketId, outcomeId: 'yes', position: 'no', status: 'active', shares: '10' }]);
  seed(portfolio, { cash: '9', reserved: '0' });
  const route = await show(callOf(transactionsQuery), paged([]));

  await deliver(odds(2, 70), { type: 'fill' } as ServerMessage);
  expect(cached(active)).toMatchObject([{ currentValue: '3', outcome: { probability: '0.7' } }]);
  expect(route).toHaveBeenCalledTimes(2);

  await deliver({ type: 'balance', cash: '4', reserved: '1' });
  expect(cached(portfolio)).toEqual({ cash: '4', reserved: '1' });
});

test.each([
  ['market_closed', 'closed'],
  ['market_resolved', 'resolved'],
] as const)('%s stops a card from offering bets', async (type, status) => {
  const { deliver } = await start();
  seed(list, paged([marketAt(1, 50)]));
  await deliver({ type, marketId, seq: 1 });
  expect(cached(list)).toEqual(paged([marketAt(1, 50, status)]));
});

test('a proposal reaches cards at once, and has the page and the notice read again', async () => {
  const { show, deliver } = await start();
  seed(list, paged([marketAt(1, 50)]));
  const routes = [
    await show(market, marketAt(1, 50)),
    await show(callOf(disputeEligibilityQuery, { marketId }), { dispute: 'closed' }),
    await show(callOf(heldProposalsQuery), []),
  ];

  await deliver({ type: 'market_updated', marketId, seq: 1, status: 'proposed' });

  expect(cached(list)).toEqual(paged([marketAt(1, 50, 'proposed')]));
  for (const route of routes) expect(route).toHaveBeenCalledTimes(2);
});

test('a reopened market offers bets again, and returns to the lists that had dropped it', async () => {
  const { show, deliver } = await start();
  seed(watchlist, [marketAt(1, 50, 'disputed')]);
  const route = await show(trending, {});
  route.mockResolvedValue({ sports: [marketAt(1, 50)] });

  await deliver({ type: 'market_updated', marketId, seq: 1, status: 'active' });

  expect(cached(watchlist)).toEqual([marketAt(1, 50)]);
  await until(() => expect(cached(trending)).toEqual({ sports: [marketAt(1, 50)] }));
});

test.each<[string, ServerMessage[]]>([
  [
    'a heartbeat with a higher number',
    [snapshot(1), { type: 'heartbeat', seq: { [marketId]: 3 } }],
  ],
  ['a number that was skipped', [snapshot(1), trade(3)]],
  [
    'a snapshot that never comes',
    [
      { type: 'heartbeat', seq: {} },
      { type: 'heartbeat', seq: {} },
    ],
  ],
])('a missed trade and result are recovered after %s', async (_cause, messages) => {
  const { server, live, show, deliver } = await start();
  const route = await show(market, marketAt(1, 50));
  live.subscriptions.hold(marketId);
  route.mockResolvedValue(marketAt(3, 60, 'resolved'));

  await deliver(...messages);

  await until(() => expect(cached(market)).toEqual(marketAt(3, 60, 'resolved')));
  await until(() =>
    expect(server.received.map(({ type }) => type)).toEqual(['subscribe', 'subscribe']),
  );
});

test('a quiet market is not taken for a lost one', async () => {
  const { live, show, deliver } = await start();
  const route = await show(market, marketAt(1, 50));
  live.subscriptions.hold(marketId);
  const heartbeat = { type: 'heartbeat', seq: { [marketId]: 1 } } as const;
  await deliver(snapshot(1), heartbeat, heartbeat);
  expect(route).toHaveBeenCalledOnce();
});

test('a heartbeat dates what is kept live on screen, and nothing that may have missed a change', async () => {
  const { show, deliver } = await start();
  await show(market, marketAt(1, 50));
  await show(portfolio, { cash: '1' });
  seed(trending, {});
  const queries = [market, portfolio, trending].map((call) => client.getQueryCache().find(call)!);
  for (const query of queries) query.setState({ dataUpdatedAt: 1 });
  queries[1]!.invalidate();

  await deliver({ type: 'heartbeat', seq: {} });
  expect(queries.map((query) => knownAt(query) > 1)).toEqual([true, false, false]);
});

test('a client with no subscription notices silence and reads everything again', async () => {
  const { show } = await start({ silenceMs: 300 });
  const route = await show(trending, { sports: [marketAt(1, 50)] });
  route.mockResolvedValue({ sports: [marketAt(3, 60)] });
  await until(() => expect(cached(trending)).toEqual({ sports: [marketAt(3, 60)] }));
});

test('holders share one subscription, which is renewed for a new account', async () => {
  const { server, live } = await start();
  const said = () => server.received.map(({ type }) => type);
  const [first, second] = [live.subscriptions.hold(marketId), live.subscriptions.hold(marketId)];
  first();
  await until(() => expect(said()).toEqual(['subscribe']));

  seed(session, { id: 'grace' });
  await until(() => expect(said()).toEqual(['subscribe', 'subscribe']));
  second();

  await until(() => expect(said()).toEqual(['subscribe', 'subscribe', 'unsubscribe']));
  await until(() => expect([server.handshakes, server.clientCount]).toEqual([2, 1]));
});

test('an early connection serves the session that the server names, until that changes', async () => {
  const { server, live } = await create();
  live.followAccount({ early: true });
  await until(() => expect(live.socket.status).toBe('open'));

  await client.query({ ...session, queryFn: () => ({ id: 'ada' }) });
  expect(live.socket.status).toBe('open');

  seed(session, null);
  await until(() => expect(server.handshakes).toBe(2));
});

test('an early connection does not serve a login', async () => {
  const { live } = await create();
  live.followAccount({ early: true });
  await until(() => expect(live.socket.status).toBe('open'));
  seed(session, { id: 'ada' });
  expect(live.socket.status).toBe('connecting');
});
