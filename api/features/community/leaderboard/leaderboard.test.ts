import { expect, test } from 'vitest';
import type { Input } from '../../../shared/client/http.ts';
import { DAY } from '../../../shared/time.ts';
import {
  ownHunch,
  refusal,
  usd,
  useHunch,
  type TestHunch,
  type Trader,
} from '../../../testing/hunch.ts';
import { ensureDemoUser, ensureHouseUser } from '../../identity/index.ts';
import { startOf } from './periods.ts';
import { totals } from './tables.ts';
import { totalNextLines } from './totals.ts';

const hunch = useHunch();

const publicTrader = async (on: TestHunch, dollars: number) =>
  (await on.signUp({ cash: usd(dollars) })).showPositions();

const profileOf = ({ user }: Trader) => hunch.visitor.call('GET /api/profiles/:handle', user);

async function handlesOn(on: TestHunch, input: Input<'GET /api/leaderboard'> = {}) {
  return (await on.visitor.call('GET /api/leaderboard', input)).leaders.map(({ handle }) => handle);
}

/** Buys Yes in a new market, which then resolves. */
async function bet(
  on: TestHunch,
  trader: Trader,
  amount: number,
  outcome: string,
  category = 'crypto',
) {
  const market = await on.openMarket({ category });
  await trader.buy(market, { amount });
  await on.resolve(market, { outcome });
  return market;
}

test.each([
  ['week', '2027-01-03T23:59:59Z', '2026-12-28'],
  ['week', '2027-01-04T00:00:00Z', '2027-01-04'],
  ['month', '2028-02-29T23:59:59Z', '2028-02-01'],
] as const)('the %s of %s began on %s', (period, time, start) => {
  expect(startOf(period, Date.parse(time))).toBe(Date.parse(start));
});

test('traders are ranked by what they realised, at once, by period and by category', async () => {
  const own = await ownHunch();
  // To the start of next month, so that no boundary passes unless the test moves the clock.
  const nextMonth = startOf('month', startOf('month', own.deps.now()) + 40 * DAY);
  own.advanceClock(nextMonth + DAY / 2 - own.deps.now());
  const signUp = () => publicTrader(own, 500);
  const [ann, bob, cat, holder] = await Promise.all([signUp(), signUp(), signUp(), signUp()]);

  await bet(own, ann, 100, 'yes', 'politics');
  own.advanceClock(8 * DAY);
  await bet(own, bob, 10, 'yes');
  await bet(own, cat, 10, 'no');
  await holder.buy(await own.openMarket(), { amount: 400 });

  const [a, b, c] = [ann, bob, cat].map(({ user }) => user.handle);
  const { realizedPnl } = await ann.call('GET /api/portfolio');
  expect(await cat.call('GET /api/leaderboard', { limit: 1 })).toEqual({
    since: null,
    leaders: [{ rank: 1, handle: a, demo: false, profit: realizedPnl, volume: '100' }],
    you: { rank: 3, handle: c, demo: false, profit: '-10', volume: '10' },
  });
  expect(await handlesOn(own, { period: 'month' })).toEqual([a, b, c]);
  expect(await handlesOn(own, { period: 'week' })).toEqual([b, c]);
  expect(await handlesOn(own, { category: 'politics' })).toEqual([a]);
  expect(await handlesOn(own, { category: 'politics', period: 'week' })).toEqual([]);
  own.advanceClock(31 * DAY);
  expect(await handlesOn(own, { period: 'month' })).toEqual([]);
  expect(await handlesOn(own)).toEqual([a, b, c]);
});

test('sales and merges count as the portfolio counts them, and equal profits share a rank', async () => {
  const signUp = () => publicTrader(hunch, 500);
  const [ann, bob, cat, market] = await Promise.all([
    signUp(),
    signUp(),
    signUp(),
    hunch.openMarket(),
  ]);
  await ann.buy(market, { amount: 50 });
  await bob.buy(market, { amount: 200 });
  await ann.sell(market, { shares: 20 });
  await ann.buy(market, { outcome: 'no', shares: 30 });
  const { realizedPnl } = await ann.call('GET /api/portfolio');
  expect(Number(realizedPnl)).toBeGreaterThan(0);
  expect((await profileOf(ann)).periods.all.profit).toBe(realizedPnl);

  await bet(hunch, bob, 10, 'yes', 'technology');
  await bet(hunch, cat, 10, 'yes', 'technology');
  const { leaders, you } = await cat.call('GET /api/leaderboard', { category: 'technology' });
  expect([...leaders, you].map((leader) => leader?.rank)).toEqual([1, 1, 1]);
});

test("winning from one's own pool earns nothing", async () => {
  const ann = await publicTrader(hunch, 500);
  const market = await ann.createMarket({ liquidity: 100 });
  await ann.buy(market, { amount: 300 });
  await hunch.resolve(market, { outcome: 'yes' });

  expect(await handlesOn(hunch)).not.toContain(ann.user.handle);
  expect(await profileOf(ann)).toMatchObject({
    periods: { all: { rank: null, profit: '0' } },
    results: [],
  });
  expect(await ann.call('GET /api/portfolio')).toMatchObject({
    realizedPnl: '0',
    unrealizedPnl: '0',
  });
});

test("two accounts that empty each other's pools gain nothing", async () => {
  const signUp = () => publicTrader(hunch, 20_000);
  const [ann, bob] = await Promise.all([signUp(), signUp()]);
  for (const [creator, winner] of [
    [ann, bob],
    [bob, ann],
  ] as const) {
    const market = await creator.createMarket({ liquidity: 100 });
    await winner.buy(market, { amount: 10_000 });
    await hunch.resolve(market, { outcome: 'yes' });
  }

  for (const trader of [ann, bob]) {
    const { week, all } = (await profileOf(trader)).periods;
    expect([week.profit, all.profit]).toEqual(['0', '0']);
    expect((await trader.call('GET /api/portfolio')).realizedPnl).toBe('0');
  }
});

test("a loss in one's own market counts at once, and winning it back lifts no later week", async () => {
  const own = await ownHunch();
  const signUp = () => publicTrader(own, 500);
  const [ann, bob] = await Promise.all([signUp(), signUp()]);
  const periods = async ({ user }: Trader) =>
    (await own.visitor.call('GET /api/profiles/:handle', user)).periods;
  const market = await ann.createMarket({ liquidity: 100 });
  await bob.buy(market, { amount: 100 });
  await ann.buy(market, { amount: 100 });
  await bob.sell(market, { all: true });
  await ann.sell(market, { all: true });
  const passed = usd((await periods(bob)).all.profit);
  expect(passed).toBeGreaterThan(usd(10));
  expect(Number((await periods(ann)).all.profit)).toBeCloseTo(-Number(passed) / 1e6, 4);

  own.advanceClock(8 * DAY);
  await bob.buy(market, { amount: 100 });
  await own.resolve(market, { outcome: 'no' });
  expect(await periods(ann)).toMatchObject({ week: { profit: '0' }, all: { profit: '0' } });
  const { profitHistory } = await own.visitor.call('GET /api/profiles/:handle', ann.user);
  expect(profitHistory.map(({ profit }) => Math.sign(Number(profit)))).toEqual([-1, 0]);
  expect(Date.parse(profitHistory[1]!.day)).toBe(Math.floor(own.deps.now() / DAY) * DAY);
});

test('calibration counts each side once at the price paid, sold or not, and only with a winner', async () => {
  const ann = await publicTrader(hunch, 500);
  const outcomes = [
    { name: 'YES', probability: 0.7 },
    { name: 'NO', probability: 0.3 },
  ];
  const open = () => hunch.openMarket({ outcomes });
  const [won, sold, voided, undecided] = [await open(), await open(), await open(), await open()];
  const own = await ann.createMarket({ outcomes, liquidity: 100 });
  for (const market of [won, sold, voided, undecided, own]) await ann.buy(market, { amount: 1 });
  await ann.sell(won, { all: true });
  await ann.buy(won, { amount: 1 });
  await ann.sell(sold, { all: true });
  await ann.buy(sold, { outcome: 'no', amount: 1 });
  await hunch.resolve(won, { outcome: 'yes' });
  await hunch.resolve(own, { outcome: 'yes' });
  await hunch.resolve(sold, { outcome: 'no' });
  await hunch.resolve(voided, { void: true });

  const { calibration, profitHistory, periods } = await profileOf(ann);
  expect(calibration).toMatchObject([
    { percent: 30, count: 1, cameTrue: 1 },
    { percent: 70, count: 2, cameTrue: 1 },
  ]);
  expect(profitHistory.at(-1)?.profit).toBe(periods.all.profit);
});

test('a profile holds results under a handle, and nothing private', async () => {
  const [ann, wallet] = await Promise.all([publicTrader(hunch, 777), hunch.wallet()]);
  await ann.prove(wallet);
  await ann.call('PATCH /api/user', { handle: 'owl', firstName: 'Annabel' });
  const lost = await bet(hunch, ann, 10, 'no');
  const hidden = await bet(hunch, ann, 5, 'no');
  await (
    await hunch.operator()
  ).call('POST /api/operator/hide', { marketId: hidden.id, reason: 'Rude' });
  await ann.buy(await hunch.openMarket({ category: 'crypto' }), { amount: 1 });

  const figures = { profit: '-15', volume: '16' };
  const profile = await hunch.visitor.call('GET /api/profiles/:handle', { handle: '@Owl' });
  expect(Object.keys(profile).join()).toBe(
    'handle,demo,joinedAt,periods,categories,results,profitHistory,calibration',
  );
  expect(profile).toMatchObject({
    periods: { all: { rank: expect.any(Number), ...figures } },
    categories: [{ slug: 'crypto', ...figures }],
    results: [{ market: { id: lost.id }, outcome: { name: 'YES' }, cost: '10', profit: '-10' }],
  });
  for (const secret of [ann.user.email, ann.user.id, 'Annabel', wallet.address]) {
    expect(JSON.stringify(profile)).not.toContain(secret);
  }
});

test('one who goes private has no line, shows their record to nobody else, and takes up no rank', async () => {
  const signUp = () => publicTrader(hunch, 500);
  const [ann, bob] = await Promise.all([signUp(), signUp()]);
  await bet(hunch, ann, 100, 'yes', 'sports');
  await bet(hunch, bob, 10, 'yes', 'sports');
  const board = (by: Trader) => by.call('GET /api/leaderboard', { category: 'sports' });

  const user = await ann.call('PATCH /api/user', { publicProfile: false });
  expect(user.publicProfile).toBe(false);
  expect(await board(ann)).toMatchObject({ leaders: [{ handle: bob.user.handle }], you: null });
  expect((await board(bob)).you?.rank).toBe(1);
  expect((await refusal(profileOf(ann))).explanation).toBe('Profile not found');
  const own = await ann.call('GET /api/profiles/:handle', ann.user);
  expect(own.periods.all).toMatchObject({ rank: null, volume: '100' });

  await ann.call('PATCH /api/user', { publicProfile: true });
  expect((await board(bob)).you?.rank).toBe(2);
});

test('a demo account is labelled, and the house has no profile', async () => {
  await Promise.all([ensureDemoUser(hunch.deps, 'demo-owl'), ensureHouseUser(hunch.deps)]);
  const look = (handle: string) => hunch.visitor.call('GET /api/profiles/:handle', { handle });
  expect((await look('demo-owl')).demo).toBe(true);
  expect((await refusal(look('house'))).status).toBe(404);
});

test('processes that tally at once count each line once, and the totals can be made anew', async () => {
  const { db } = hunch.deps;
  const ann = await publicTrader(hunch, 50);
  await bet(hunch, ann, 10, 'no');
  await Promise.all(Array.from({ length: 4 }, () => totalNextLines(db, hunch.deps.now())));
  expect((await profileOf(ann)).periods.all).toMatchObject({ profit: '-10', volume: '10' });

  const all = () => totals(db).find().sort('_id').lean();
  const before = await all();
  await db.transaction(async (session) => {
    await totals(db).deleteMany({}, { session });
    await db.collection('leaderboard_bookmark').deleteMany({}, { session });
  });
  await handlesOn(hunch);
  expect(await all()).toEqual(before);
});
