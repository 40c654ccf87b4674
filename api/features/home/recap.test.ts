import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../shared/time.ts';
import { usd, useHunch, type Trader } from '../../testing/hunch.ts';

const hunch = useHunch();

const pair = () =>
  Promise.all([hunch.signUp({ cash: usd(1000) }), hunch.signUp({ cash: usd(5000) })]);
const open = (title: string) => hunch.openMarket({ title });
const recap = (trader: Trader) => trader.call('GET /api/recap');
const told = async (trader: Trader) =>
  (await recap(trader)).items.map(({ kind, market }) => `${kind} ${market.title}`);

async function look(trader: Trader) {
  const shown = await recap(trader);
  await trader.call('POST /api/recap/seen', { at: shown.asOf });
  return shown;
}

test('it tells of results, fills and the biggest moves, each market once', async () => {
  const [ann, bob] = await pair();
  const [won, lost, decided, bid, small, large, watched, calm] = await Promise.all([
    open('Won'),
    open('Lost'),
    open('Decided'),
    open('Bid'),
    open('Small'),
    open('Large'),
    open('Watched'),
    open('Calm'),
  ]);
  const { filledShares } = await ann.buy(won, { amount: '10' });
  for (const market of [lost, small, calm]) await ann.buy(market, { amount: '10' });
  await ann.buy(large, { amount: '100', position: 'no' });
  await ann.buy(bid, { shares: '50', limitPrice: '0.48' });
  for (const { id } of [won, decided, watched])
    await ann.call('PUT /api/watchlist/:marketId', { marketId: id });
  expect(await look(ann)).toMatchObject({ since: null, items: [] });
  const before = await ann.call('GET /api/markets/:marketId', { marketId: large.id });

  hunch.advanceClock(HOUR);
  await bob.buy(bid, { amount: '300', position: 'no' });
  await bob.buy(small, { amount: '300' });
  await bob.buy(large, { amount: '200' });
  await bob.buy(watched, { amount: '600' });
  await bob.buy(calm, { amount: '5' });
  await hunch.resolve(decided, { void: true });
  await hunch.resolve(lost, { outcome: 'NO' });
  hunch.advanceClock(MINUTE);
  await hunch.resolve(won, { outcome: 'YES' });

  await expect
    .poll(() => told(ann))
    .toEqual([
      'result Won',
      'result Lost',
      'fill Bid',
      'result Decided',
      'move Large',
      'move Small',
      'move Watched',
    ]);
  expect((await recap(ann)).items).toMatchObject([
    { paid: { amount: filledShares } },
    { paid: { amount: '0', profit: '-10' } },
    { side: 'buy', position: 'yes', shares: '50', price: '0.48' },
    { paid: null },
    { outcomeId: before.outcomes[1]!.id, fromProbability: before.outcomes[1]!.probability },
    { position: 'yes' },
    { fromProbability: '0.5', shares: null },
  ]);
  expect(await told(bob)).toEqual([]);
});

test('only a visit that has ended moves it on: no reload, second device or stored answer does', async () => {
  const [ann, bob] = await pair();
  const market = await open('Held');
  await ann.buy(market, { amount: '10' });
  const first = await look(ann);
  hunch.advanceClock(HOUR);
  await bob.buy(market, { amount: '200' });
  const prefetched = await recap(ann);

  hunch.advanceClock(HOUR);
  await ann.call('POST /api/recap/seen', { at: prefetched.asOf });
  const together = await Promise.all([look(ann), look(ann)]);
  hunch.advanceClock(20 * MINUTE);
  const later = await look(ann);
  hunch.advanceClock(20 * MINUTE);
  const last = await look(ann);
  for (const each of [...together, later, last])
    expect(each).toMatchObject({ since: first.asOf, items: [{ kind: 'move' }] });

  hunch.advanceClock(HOUR);
  expect(await recap(ann)).toMatchObject({ since: last.asOf, items: [] });
});

test("a trader's own order is no news, but what follows it is, and so is a stop's sale", async () => {
  const [ann, bob] = await pair();
  const market = await open('Own');
  await look(ann);
  hunch.advanceClock(HOUR);
  await ann.buy(market, { amount: '300' });
  expect(await told(ann)).toEqual([]);

  const after = await ann.call('GET /api/markets/:marketId', { marketId: market.id });
  hunch.advanceClock(MINUTE);
  await bob.buy(market, { amount: '100', position: 'no' });
  expect((await recap(ann)).items).toMatchObject([
    { kind: 'move', fromProbability: after.outcomes[0]!.probability },
  ]);

  await ann.call('POST /api/stops', {
    id: 'stop',
    marketId: market.id,
    outcome: 'YES',
    kind: 'stop_loss',
    triggerPrice: '0.53',
  });
  await bob.buy(market, { amount: '150', position: 'no' });
  await expect
    .poll(async () => {
      hunch.advanceClock(5_000);
      return (await recap(ann)).items;
    })
    .toMatchObject([{ kind: 'fill', side: 'sell' }]);
});
