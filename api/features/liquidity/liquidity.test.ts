import { randomUUID } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { fromDecimal, sum } from '../../shared/money.ts';
import { DAY, HOUR } from '../../shared/time.ts';
import type { MarketView } from '../../shared/views.ts';
import { refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { expectNotices } from '../../testing/inbox.ts';
import { exitsJob } from './exits-job.ts';

const hunch = useHunch({ env: { HUNCH_LIQUIDITY_NOTICE_SECONDS: String(DAY / 1_000) } });
beforeAll(async () => {
  await (await hunch.operator()).call('PUT /api/operator/fees', { rate: '0.07', reason: 'Costs' });
});

const reread = ({ id }: { id: string }) =>
  hunch.visitor.call('GET /api/markets/:marketId', { marketId: id });
const pricesOf = ({ outcomes }: MarketView) => outcomes.map(({ probability }) => probability);
const provide = (who: Trader, market: MarketView, amount: number, id: string = randomUUID()) =>
  who.call('POST /api/markets/:marketId/liquidity', {
    id,
    marketId: market.id,
    amount,
    prices: pricesOf(market),
  });
const withdraw = (who: Trader, { id }: MarketView, fraction = 1) =>
  who.call('POST /api/markets/:marketId/liquidity/withdrawal', {
    id: randomUUID(),
    marketId: id,
    fraction,
  });
const split = (who: Trader, { id }: MarketView, name: string, probability = 0.1) =>
  who.call('POST /api/markets/:marketId/outcomes', {
    id: `split-${id}-${name}`,
    marketId: id,
    name,
    probability,
  });

async function pass(milliseconds: number) {
  hunch.advanceClock(milliseconds);
  await exitsJob(hunch.deps).run(new AbortController().signal);
}

async function provided(fields = {}) {
  const market = await hunch.openMarket(fields);
  const provider = await hunch.signUp({ cash: usd(1_000) });
  await provide(provider, market, 1_000);
  return { market, provider };
}

test('a provision deepens the pool once, earns its part of the fees, and is paid with the result', async () => {
  const market = await hunch.openMarket();
  const [provider, trader] = [
    await hunch.signUp({ cash: usd(3_000) }),
    await hunch.signUp({ cash: usd(400) }),
  ];
  await provider.funds();
  await provide(provider, market, 1_000, 'first');
  await provide(provider, market, 1_000, 'first');
  expect(await provide(provider, market, 2_000)).toMatchObject({
    liquidity: '3000',
    share: '0.75',
  });
  expect(await reread(market)).toMatchObject({
    liquidity: '4000',
    providerCount: 2,
    rulesLocked: true,
  });

  const { fee } = await trader.buy(market, { amount: 400 });
  expect(await refusal(provide(trader, market, 10))).toMatchObject({ code: 'price_moved' });
  const pools = await provider.call('GET /api/portfolio/pools');
  expect(pools).toHaveLength(1);
  const { outcomes, feesEarned, value } = pools[0]!;
  expect(Number(feesEarned)).toBeCloseTo((Number(fee) * 3) / 8, 5);
  const { unrealizedPnl } = await provider.call('GET /api/portfolio');
  expect(fromDecimal(unrealizedPnl)).toBe(
    fromDecimal(value) + fromDecimal(feesEarned) - usd(3_000),
  );

  await hunch.resolve(market, { outcome: 'no' });
  const paid = fromDecimal(outcomes[1]!.value) + fromDecimal(feesEarned);
  expect(await provider.cash()).toBe(paid);
  expect(fromDecimal((await provider.call('GET /api/portfolio')).realizedPnl)).toBe(
    paid - usd(3_000),
  );
  expect(await provider.call('GET /api/portfolio/pools')).toMatchObject([
    { returned: true, feesEarned },
  ]);
});

test('a provision leaves after a public notice, and the export adds up to its profit', async () => {
  const { market, provider } = await provided();
  await (await hunch.signUp({ cash: usd(200) })).buy(market, { amount: 200 });
  const { leavesAt } = await withdraw(provider, market, 0.5);
  expect(Date.parse(leavesAt!) - hunch.deps.now()).toBeGreaterThan(DAY - 60_000);
  const noticed = await reread(market);
  expect(noticed.departures).toEqual([{ share: '0.25', leavesAt }]);

  await pass(DAY - HOUR);
  expect(await provider.cash()).toBe(0n);
  await pass(HOUR);
  const after = await reread(market);
  expect(after).toMatchObject({
    liquidity: '1500',
    departures: [],
    outcomes: noticed.outcomes.map(({ probability }) => ({ probability })),
  });
  expect(await provider.call('GET /api/portfolio/bets')).toMatchObject([
    { outcome: { name: 'NO' } },
  ]);
  await expect
    .poll(async () => JSON.stringify(await provider.call('GET /api/notices')))
    .toContain('Liquidity withdrawn');

  await withdraw(provider, market);
  await pass(DAY);
  expect(await reread(market)).toMatchObject({ liquidity: '1000', providerCount: 1 });
  await hunch.resolve(market, { outcome: 'yes' });
  const csv = await (await provider.fetch('/api/portfolio/export.csv')).text();
  const rows = parse<{ realized_profit: string }>(csv, { bom: true, columns: true });
  const profit = (await provider.cash()) - usd(1_000);
  expect(sum(rows.map((row) => fromDecimal(row.realized_profit)))).toBe(profit);
  expect(fromDecimal((await provider.call('GET /api/portfolio')).realizedPnl)).toBe(profit);
});

test('a notice counts no downtime, and ends early at the close', async () => {
  const { market, provider } = await provided({ endDate: hunch.timeIn(DAY + 10 * HOUR) });
  await withdraw(provider, market);
  await hunch.stop();
  hunch.advanceClock(DAY);
  await hunch.start();
  await pass(HOUR);
  expect((await reread(market)).departures).toMatchObject([{ leavesAt: market.endDate }]);

  await pass(9 * HOUR);
  await expect.poll(() => provider.cash()).toBeGreaterThan(usd(999.9999));
});

test('a creator cannot let a friend out early by pausing the market with a proposal', async () => {
  const creator = await hunch.signUp({ cash: usd(10) });
  const market = await creator.createMarket({ liquidity: 10, endDate: hunch.timeIn(30 * DAY) });
  const friend = await hunch.signUp({ cash: usd(500) });
  await provide(friend, market, 500);
  expect(await refusal(withdraw(creator, market))).toMatchObject({ code: 'forbidden' });
  await withdraw(friend, market);
  await creator.call('POST /api/markets/:marketId/resolution', {
    marketId: market.id,
    outcome: 'yes',
    evidence: 'Trust me',
  });

  expect(await refusal(withdraw(friend, market))).toMatchObject({ code: 'already_proposed' });
  await pass(DAY);
  expect(await friend.cash()).toBe(0n);
  const [departure] = (await reread(market)).departures;
  expect(Date.parse(departure!.leavesAt)).toBeGreaterThan(hunch.deps.now() + DAY - HOUR);
});

const RACE = [
  { name: 'Red', probability: 0.5 },
  { name: 'Other', probability: 0.3, other: true },
  { name: 'Blue', probability: 0.2 },
];

test('a new outcome is on the record, ends old orders and stops, trades, and pays as Other would have', async () => {
  const creator = await hunch.signUp({ cash: usd(500) });
  const market = await creator.createMarket({
    liquidity: 500,
    outcomes: RACE,
    endDate: hunch.timeIn(DAY),
  });
  const marketId = market.id;
  const [yes, no] = [await hunch.signUp({ cash: usd(50) }), await hunch.signUp({ cash: usd(50) })];
  const { filledShares } = await yes.buy(market, { outcome: 'Other', amount: 40 });
  const resting = await yes.buy(market, { outcome: 'Red', shares: 10, limitPrice: 0.1 });
  await no.buy(market, { outcome: 'Other', position: 'no', amount: 40 });
  await no.call('POST /api/stops', {
    id: 'stop',
    marketId,
    outcome: 'Other',
    position: 'no',
    kind: 'stop_loss',
    triggerPrice: 0.2,
    shares: 10,
  });
  const other = await hunch.sibling();
  await yes.via(other).call('GET /api/markets/:marketId/book', { marketId });
  hunch.advanceClock(60_000);

  await split(creator, market, 'Green');
  const after = await split(creator, market, 'Green');
  expect(after).toMatchObject({
    version: 2,
    outcomes: [{}, { other: true }, {}, { name: 'Green', probability: '0.1' }],
  });
  expect(await yes.call('GET /api/markets/:marketId/changes', { marketId })).toMatchObject([
    { field: 'outcomes', from: null, to: 'Green', role: 'creator' },
  ]);
  expect(await yes.call('GET /api/orders/:id', { id: resting.id })).toMatchObject({
    cancelReason: 'market_changed',
  });
  await expect.poll(() => no.call('GET /api/stops')).toMatchObject([{ status: 'cancelled' }]);
  const held = await no.call('GET /api/portfolio/bets', { status: 'active' });
  expect(held.map(({ outcome }) => outcome.name).sort()).toEqual(['Blue', 'Red']);
  expect(sum(held.map(({ amount }) => fromDecimal(amount)))).toBe(usd(40));
  expect(await no.call('GET /api/portfolio')).toMatchObject({ realizedPnl: '0' });

  const history = await yes.call('GET /api/markets/:marketId/history', { marketId, range: 'ALL' });
  expect([history[0], history.at(-1)].map((point) => Object.keys(point!.prices).length)).toEqual([
    3, 4,
  ]);
  const values = (await yes.call('GET /api/portfolio/history', { range: '1H' })).map(({ value }) =>
    Number(value),
  );
  expect(values.at(-1)).toBeCloseTo(values.at(-3)!, 3);
  expect(await hunch.visitor.call('GET /api/markets', { search: 'green' })).toMatchObject([
    { id: marketId },
  ]);
  const bid = { outcome: 'Green', shares: 10, limitPrice: 0.05 };
  expect(await refusal(no.buy(market, { ...bid, marketVersion: 1 }))).toMatchObject({
    code: 'market_changed',
  });
  expect(await no.via(other).buy(market, { ...bid, marketVersion: 2 })).toMatchObject({
    status: 'open',
  });

  await hunch.resolve(market, { outcome: 'Green' });
  expect([await yes.cash(), await no.cash()]).toEqual([
    usd(10) + fromDecimal(filledShares),
    usd(10),
  ]);
});

test("a creator cannot state a price in other people's pool, and an operator can", async () => {
  const [creator, provider] = [
    await hunch.signUp({ cash: usd(20) }),
    await hunch.signUp({ cash: usd(100) }),
  ];
  const fields = { liquidity: 10, endDate: hunch.timeIn(DAY) };
  const market = await creator.createMarket({ ...fields, outcomes: RACE });
  const before = await provide(provider, market, 100);
  const operator = await hunch.operator();
  for (const who of [creator, provider]) {
    expect(await refusal(split(who, market, 'Green'))).toMatchObject({ code: 'forbidden' });
  }
  expect(await refusal(split(operator, market, ' RED '))).toHaveProperty('fields.name');
  expect(await refusal(split(operator, market, 'Green', 0.3))).toHaveProperty('fields.probability');

  await split(operator, market, 'Green');
  const { provision } = await provider.call('GET /api/markets/:marketId/liquidity', {
    marketId: market.id,
  });
  expect(provision!.outcomes).toMatchObject([
    ...before.outcomes,
    { value: before.outcomes[1]!.value },
  ]);

  const two = creator.createMarket({
    ...fields,
    outcomes: [{ name: 'A' }, { name: 'B', other: true }],
  });
  expect(await refusal(two)).toHaveProperty('fields.outcomes');
  const fixed = await creator.createMarket({
    ...fields,
    outcomes: RACE.map(({ name }) => ({ name })),
  });
  expect(await refusal(split(creator, fixed, 'Green'))).toMatchObject({ code: 'rules_locked' });
});

test('a split ends the alerts on Other, since its price falls with no news', async () => {
  const market = await hunch.openMarket({ outcomes: RACE });
  const [watcher, operator] = [await hunch.signUp(), await hunch.operator()];
  const alert = (outcome: string, price: string) =>
    watcher.call('POST /api/alerts', { marketId: market.id, outcome, price });
  const waiting = async () => (await watcher.call('GET /api/alerts')).map(({ price }) => price);
  await alert('Other', '0.25');
  await alert('Other', '0.4');
  await alert('Red', '0.6');

  await split(operator, market, 'Green');
  const ended = { title: 'Price alert ended' };
  await expectNotices(watcher, 'price_alert', [ended, ended]);
  await expect.poll(waiting).toEqual(['0.6']);

  hunch.advanceClock(1_000);
  await alert('Other', '0.21');
  await (await hunch.signUp({ cash: usd(100) })).buy(market, { outcome: 'Other', amount: 100 });
  await expectNotices(watcher, 'price_alert', [{ title: 'Other rose to 21¢' }, ended, ended]);
});

test("selling to one's own provision buys no rank, and a loss there still counts", async () => {
  const market = await hunch.openMarket({ liquidity: 100 });
  const ann = await hunch.signUp({ cash: usd(20_000) });
  const profit = async () =>
    Number((await ann.call('GET /api/profiles/:handle', ann.user)).periods.all.profit);
  await ann.buy(market, { amount: 200 });
  await provide(ann, await reread(market), 10_000);
  expect(await profit()).toBe(0);
  await ann.sell(market, { all: true });
  expect(Number((await ann.call('GET /api/portfolio')).realizedPnl)).toBeGreaterThan(10);
  expect(await profit()).toBe(0);

  await hunch.resolve(market, { outcome: 'no' });
  expect(await ann.cash()).toBeLessThan(usd(20_000));
  expect(await profit()).toBeCloseTo(Number(await ann.cash()) / 1e6 - 20_000, 5);
});

test('adding liquidity and taking it out leave the value of a portfolio as it was', async () => {
  const market = await hunch.openMarket({ endDate: hunch.timeIn(30 * DAY) });
  const provider = await hunch.signUp({ cash: usd(1_000) });
  async function expectValueKept(poolsValue: number) {
    hunch.advanceClock(3 * HOUR);
    expect(Number((await provider.call('GET /api/portfolio')).poolsValue)).toBeCloseTo(poolsValue);
    const history = await provider.call('GET /api/portfolio/history', { range: 'ALL' });
    for (const { value } of history.slice(1)) expect(Number(value)).toBeCloseTo(1_000);
  }

  await expectValueKept(0);
  await provide(provider, market, 600);
  await expectValueKept(600);
  await withdraw(provider, market, 0.5);
  await pass(DAY);
  await expectValueKept(300);
  await hunch.resolve(market, { outcome: 'yes' });
  await expectValueKept(0);
});

test('a void refunds a trader and a provider, and the export marks the refund', async () => {
  const { market, provider } = await provided({ endDate: hunch.timeIn(DAY) });
  const trader = await hunch.signUp({ cash: usd(300) });
  const { fee } = await trader.buy(market, { amount: 300 });
  await hunch.resolve(market, { void: true });

  await expect.poll(() => trader.cash()).toBe(usd(300) - fromDecimal(fee));
  expect(Number(await provider.cash()) / 1e6).toBeCloseTo(1_000 + Number(fee) / 4, 5);
  const csv = await (await trader.fetch('/api/portfolio/export.csv')).text();
  expect(parse(csv, { bom: true, columns: true }).slice(-2)).toMatchObject([
    { type: 'buy', refund: '' },
    { type: 'payout', refund: 'true' },
  ]);
});
