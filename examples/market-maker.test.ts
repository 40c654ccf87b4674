import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { fromDecimal, type BatchItem, type HunchClient, type Input } from 'hunch/client';
import { expect, test, vi } from 'vitest';
import { orders } from '../api/exchange/index.ts';
import { groupBy } from '../api/shared/group-by.ts';
import { sum, toDecimal } from '../api/shared/money.ts';
import type { FillView } from '../api/shared/views.ts';
import { BadNetwork } from '../api/testing/bad-network.ts';
import { Agent, usd, useHunch, type Trader } from '../api/testing/hunch.ts';
import { TestProcess } from '../api/testing/process.ts';
import { serversBook, testClient, tradeKey } from '../api/testing/program.ts';
import { startReport } from './maker-report.ts';
import { MarketMaker } from './market-maker.ts';

const hunch = useHunch({ heartbeatMs: 200 });
const BATCH = 'POST /api/orders/batch';
const [TAKERS, ROUNDS, ORDERS_PER_CALL] = [4, 50, 50];

/** Mostly market orders, on either side. A limit order may rest, and a sale may be refused. */
const takersOrder = fc.record({
  outcome: fc.constantFrom('yes', 'no'),
  side: fc.constantFrom('buy', 'buy', 'buy', 'sell'),
  shares: fc.integer({ min: 1_000_000, max: 6_000_000 }).map((micros) => micros / 1e6),
  limitPrice: fc.oneof(
    { weight: 19, arbitrary: fc.constant(null) },
    { weight: 1, arbitrary: fc.integer({ min: 350, max: 650 }).map((ticks) => ticks / 1e3) },
  ),
});

const FAULTS: ((network: BadNetwork) => unknown)[] = [
  (network) => network.cutSockets(),
  (network) => network.loseAnswer(BATCH),
  (network) => (network.drops = ({ type }) => type !== 'heartbeat'),
  (network) => {
    network.refusesSockets = true;
    network.cutSockets();
  },
  (network) => {
    let seen = 0;
    network.drops = ({ type }) => (type === 'fill' || type === 'book_update') && seen++ % 2 === 0;
  },
];

async function allFills(trader: Trader, after = '0'): Promise<FillView[]> {
  const page = await trader.call('GET /api/fills', { after, limit: 500 });
  return page.length === 0 ? [] : [...page, ...(await allFills(trader, page.at(-1)!.id))];
}

/** The ids of the orders that a client's batches were told had been placed. */
function watchPlaces(client: HunchClient): () => string[] {
  const { mock } = vi.spyOn(client, 'call');
  return () =>
    mock.calls.flatMap(([route, input], call) => {
      if (route !== BATCH) return [];
      const answers = mock.settledResults[call]!.value as { ok: boolean }[];
      const { items } = input as Input<typeof BATCH>;
      return items.flatMap(({ action, id }, at) =>
        action === 'place' && answers[at]!.ok ? id : [],
      );
    });
}

test('through 10,000 orders, cut sockets and a restart, the maker misses and repeats nothing', async () => {
  const market = await hunch.openMarket({ liquidity: '100' });
  const network = await BadNetwork.to(hunch);
  const errors: unknown[] = [];
  async function program({ url }: { url: string }) {
    const trader = await hunch.signUp({ cash: usd(50_000) });
    const onError = (error: unknown) => errors.push(error);
    const patience = { timeoutMs: 120_000, retryForMs: 120_000 };
    const client = testClient({ url, key: await tradeKey(trader), onError, ...patience });
    return { trader, client, placed: watchPlaces(client) };
  }
  const owner = await program(network);
  const takers = await Promise.all(Array.from({ length: TAKERS }, () => program(hunch)));

  const stop = new AbortController();
  const maker = new MarketMaker(owner.client, market.id, () => undefined);
  const making = maker.run(stop.signal, 10);
  const script = fc.sample(takersOrder, {
    seed: 8,
    numRuns: TAKERS * ROUNDS * ORDERS_PER_CALL,
  });
  expect(script).toHaveLength(10_000);

  const takeRound = () =>
    Promise.all(
      takers.map(({ client }) => {
        const items = script.splice(0, ORDERS_PER_CALL).map((terms): BatchItem => ({
          action: 'place',
          id: randomUUID(),
          marketId: market.id,
          ...terms,
        }));
        return client.call(BATCH, { items });
      }),
    );
  async function expectQuotingFromTheTrueBook() {
    expect(await owner.trader.call('GET /api/orders', { status: 'open' })).not.toEqual([]);
    expect(maker.book).toEqual(await serversBook(owner.trader, market));
  }

  for (let round = 0; round < ROUNDS; round++) {
    // A fault lasts through one round of trading, and the maker has two more to get over it.
    const fault = round % 3 === 1 ? FAULTS[((round - 1) / 3) % FAULTS.length] : undefined;
    if (fault) await vi.waitFor(expectQuotingFromTheTrueBook, { timeout: 60_000, interval: 10 });
    await Promise.all([fault?.(network), takeRound(), round === ROUNDS / 2 && hunch.restart()]);
    network.heal();
  }
  stop.abort();
  await making;

  const book = await serversBook(owner.trader, market);
  const fills = await allFills(owner.trader);
  await expect.poll(() => maker.book).toEqual(book);
  expect(maker.fills!.list).toEqual(fills);
  expect(book.outcomes.flatMap(({ bids }) => bids).length).toBeGreaterThan(10);
  expect(fills.length).toBeGreaterThan(10);
  expect(network.handshakes).toBeGreaterThan(7);
  expect([script, errors]).toEqual([[], []]);

  const rowsOf = ({ user }: Trader) =>
    orders.model(hunch.deps.db).find({ accountId: user.id }).lean();
  for (const { trader, placed } of [owner, ...takers]) {
    expect((await rowsOf(trader)).map(({ id }) => id).sort()).toEqual(placed().sort());
  }
  const fillsOf = groupBy(fills, ({ orderId }) => orderId);
  for (const { id, status, filledShares } of await rowsOf(owner.trader)) {
    const filled = sum((fillsOf.get(id) ?? []).map(({ shares }) => fromDecimal(shares)));
    expect([status === 'open', filled, filled <= usd(10)]).toEqual([false, filledShares, true]);
  }
}, 300_000);

test('as a program with no key, it funds itself, quotes, and cleans up at Ctrl-C', async () => {
  const market = await hunch.openMarket();
  const args = ['--import', 'tsx', 'examples/market-maker.ts', market.id];
  const maker = new TestProcess(process.execPath, args, { HUNCH_URL: hunch.url });
  const [, email = '', password = ''] = await maker.printed(/sign in as (\S+) with (\S+)\n/);
  const owner = new Agent(hunch);
  await owner.call('POST /api/auth/login', { email, password });
  const prices = async () => {
    const { bids, asks } = (await serversBook(owner, market)).outcomes[0]!;
    return [...bids, ...asks].map(({ price }) => price);
  };

  await expect.poll(prices).toEqual(['0.49', '0.48', '0.47', '0.51', '0.52', '0.53']);
  expect((await owner.call('GET /api/dead-man')).firesAt).not.toBeNull();

  expect(await maker.pressCtrlC()).toBe(0);
  await maker.printed(/Profit: 0 USDC.*\nFees: 0 earned, 0 paid\nRewards: 0 on top/);
  expect(await owner.call('GET /api/portfolio')).toMatchObject({ cash: '1000', reserved: '0' });
  expect((await owner.call('GET /api/dead-man')).firesAt).toBeNull();
});

test('in a market of three, it amends, outlasts its breaker, frees cash and reports its fees', async () => {
  const operator = await hunch.operator();
  await operator.call('PUT /api/operator/fees', { rate: '0.07', reason: 'A trial' });
  const names = ['Red', 'Green', 'Blue'];
  const market = await hunch.openMarket({ outcomes: names.map((name) => ({ name })) });
  const [owner, taker] = [
    await hunch.signUp({ cash: usd(1_000) }),
    await hunch.signUp({ cash: usd(5_000) }),
  ];
  const client = testClient({ url: hunch.url, key: await tradeKey(owner) });
  const [stop, lines] = [new AbortController(), [] as string[]];
  const report = await startReport(client);
  const making = new MarketMaker(client, market.id, (line) => lines.push(line)).run(
    stop.signal,
    10,
  );
  const open = () => owner.call('GET /api/orders', { status: 'open' });

  for (const outcome of [...names, ...names]) {
    await expect.poll(open).toHaveLength(18);
    await taker.buy(market, { outcome, amount: 100 });
  }
  await expect.poll(() => lines.join()).toContain('Your breaker has tripped');
  await expect.poll(open).toHaveLength(18);
  stop.abort();
  await making;

  const statement = await owner.call('GET /api/portfolio/transactions', { limit: 500 });
  const shares = statement.filter(({ type }) => type === 'fee_share');
  const earned = toDecimal(sum(shares.map(({ amount }) => fromDecimal(amount))));
  const { cash, positionsValue } = await owner.call('GET /api/portfolio');
  const profit = toDecimal(fromDecimal(cash) + fromDecimal(positionsValue) - usd(1_000));
  expect(earned).not.toBe('0');
  expect(await report()).toMatch(
    new RegExp(`Profit: ${profit} .*\nFees: ${earned} earned, 0 paid`),
  );
  expect(lines.join()).toContain('Freed $');
  const placed = await owner.call('GET /api/orders', { limit: 500 });
  expect(placed.some(({ amendments }) => amendments)).toBe(true);
});
