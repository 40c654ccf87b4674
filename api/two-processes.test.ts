// Two production builds on one database and one chain, as behind a load balancer.
import { rm } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { Teardown } from './platform/async/teardown.ts';
import { newId } from './platform/ids.ts';
import { reckon } from './testing/chaos/reckoning.ts';
import { openStage, type Stage } from './testing/chaos/stage.ts';
import { makeScratchFolder } from './testing/global-setup.ts';
import { Listener } from './testing/listener.ts';
import { buildServer } from './testing/process.ts';
import { fundedWallet, PASSWORD, Trader, usd } from './testing/trader.ts';

const NOTHING_AMISS = { lost: [], doubled: [], disagreements: [] };

// Windows has no kill -9.
describe.skipIf(process.platform === 'win32')('two processes', { timeout: 240_000 }, () => {
  const teardown = new Teardown();
  let stage: Stage;

  beforeAll(async () => {
    buildServer();
    const folder = await makeScratchFolder();
    teardown.add(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
    stage = await openStage(
      folder,
      inject('mongoUri').replace(/\/?(\?|$)/, `/two_${newId()}$1`),
      teardown,
    );
    await stage.load.signUp(4);
  }, 240_000);

  afterAll(async () => {
    try {
      await Promise.all(stage.servers.map((server) => server.kill()));
      await stage.db.dropDatabase();
    } finally {
      await teardown.run();
    }
  });

  function cast() {
    const [ann, bob] = stage.load.customers;
    const [one, two] = stage.servers;
    return {
      ann: ann!.trader,
      bob: bob!.trader,
      one,
      two,
      market: stage.load.markets[0]!,
    };
  }

  test('one order sent to both at once trades once, and cash is not spent twice', async () => {
    const { bob, one, two, market } = cast();
    const before = await bob.cash();
    const [first, second] = await Promise.all(
      [one, two].map((server) => bob.via(server).buy(market, { id: 'same', amount: '10' })),
    );
    expect(second).toEqual(first);
    expect(await bob.cash()).toBe(before - usd(10));

    const mostOfIt = { amount: '15000', limitPrice: '0.01' };
    const bids = await Promise.allSettled(
      [one, two].map((server) => bob.via(server).buy(market, mostOfIt)),
    );
    expect(bids.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect((await bob.funds()).reserved).toBe(usd(15_000));
  });

  test("a socket on each hears the other's trades, once and in order", async () => {
    const { ann, one, two, market } = cast();
    const listeners = await Promise.all(
      [one, two].map((server) => Listener.connect(ann.via(server))),
    );
    for (const listener of listeners) {
      listener.send({ type: 'subscribe', markets: [market.id] });
      await listener.heard('book_snapshot');
    }
    for (const [server, amount] of [
      [one, '1'],
      [two, '2'],
      [one, '3'],
    ] as const) {
      await ann.via(server).buy(market, { amount });
    }
    for (const listener of listeners) {
      await listener.heard('trade', 3);
      expect(listener.all('trade').map(({ amount }) => amount)).toEqual(['1', '2', '3']);
    }
  });

  test('both run every job, and each has its effect once', async () => {
    const { bob, one, two } = cast();
    const { chain, db } = stage;
    const [cat, wallet] = [await Trader.signUp(one), await fundedWallet(two, usd(100))];
    await cat.prove(wallet);
    const market = await bob.createMarket({ liquidity: '100' });
    const yes = { marketId: market.id, outcome: 'YES' };

    // The watcher credits a deposit, and a stop and an alert wait for a price that then comes.
    await cat.pay(wallet, usd(100));
    await expect.poll(() => cat.cash()).toBe(usd(100));
    await cat.buy(market, { shares: '20' });
    const stop = { kind: 'take_profit', triggerPrice: '0.6', shares: '5' } as const;
    await cat.call('POST /api/stops', { id: 'stop', ...yes, ...stop });
    await cat.via(two).call('POST /api/alerts', { ...yes, price: '0.6' });
    await bob.via(two).buy(market, { amount: '60' });
    // Upkeep releases an order that expires, the dead-man timer another, and a payout is made.
    const bid = { amount: '1', limitPrice: '0.1' };
    await cat.buy(market, { ...bid, expiresAt: new Date(Date.now() + 5_000).toISOString() });
    await bob.buy(market, bid);
    await bob.call('PUT /api/dead-man', { seconds: 1 });
    const payout = { id: 'out', walletAddress: wallet.address, amount: '10', password: PASSWORD };
    await cat.via(two).call('POST /api/withdrawals', payout);

    const noticeKinds = async () => (await cat.call('GET /api/notices')).map(({ kind }) => kind);
    const expected = ['deposit', 'price_alert', 'stop', 'withdrawal'];
    await expect.poll(noticeKinds).toEqual(expect.arrayContaining(expected));
    for (const trader of [cat, bob]) {
      await expect.poll(async () => (await trader.funds()).reserved).toBe(0n);
    }

    expect((await noticeKinds()).filter((kind) => expected.includes(kind)).sort()).toEqual(
      expected,
    );
    const statement = await cat.call('GET /api/portfolio/transactions');
    const types = statement.map(({ type }) => type);
    expect(types.sort()).toEqual(['buy', 'deposit', 'sell', 'withdrawal']);
    expect(await wallet.usdc()).toBe(usd(10));
    expect(await reckon(db, chain, [])).toMatchObject(NOTHING_AMISS);
  });

  test('killing either under load, in the middle of a payout, loses nothing', async () => {
    const { load, node, servers, db, chain } = stage;
    async function someAnswers() {
      const enough = load.commands.length + 10;
      await expect.poll(() => load.commands.length, { timeout: 60_000 }).toBeGreaterThan(enough);
    }
    load.wantsPayouts = true;
    load.start();

    let first = 0;
    await node.at('recording', (server) => servers[(first = server)]!.kill());
    await someAnswers();
    await servers[first]!.start();
    await servers[1 - first]!.kill();
    await someAnswers();
    await load.stop();

    expect(await reckon(db, chain, load.commands)).toMatchObject(NOTHING_AMISS);
    // The reckoning can fail: it notices an answer that the books do not bear out, either way.
    const done = load.commands.find(({ refused }) => !refused)!;
    const untrue = [
      { ...done, id: 'never sent' },
      { ...done, refused: true },
    ];
    const { lost, doubled } = await reckon(db, chain, untrue);
    expect([lost.length, doubled.length]).toEqual([1, 1]);
    expect([...load.surprises, ...servers.flatMap(({ complaints }) => complaints)]).toEqual([]);
    expect(await stage.audit()).toMatch(/^Audit passed/);
  });
});
