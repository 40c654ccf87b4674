import { expect, test } from 'vitest';
import type { BatchAnswer, BatchItem } from '../../shared/endpoints/programs.ts';
import type { MarketView } from '../../shared/views.ts';
import { refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';

const hunch = useHunch();

/** By default it reserves $4. */
function bid(market: MarketView, id: string, fields = {}) {
  const terms = { outcome: 'yes', side: 'buy', shares: '10', limitPrice: '0.4' } as const;
  return { id, marketId: market.id, ...terms, ...fields };
}
const place = (...order: Parameters<typeof bid>): BatchItem => ({
  action: 'place',
  ...bid(...order),
});
const cancel = (id: string): BatchItem => ({ action: 'cancel', id });

const batch = (trader: Trader, items: unknown[]) =>
  trader.call('POST /api/orders/batch', { items: items as BatchItem[] });
const verdicts = (answers: BatchAnswer[]) =>
  answers.map((answer) => (answer.ok ? answer.order.status : answer.error.code));
const openIds = async (trader: Trader) =>
  (await trader.call('GET /api/orders', { status: 'open', limit: 500 })).map(({ id }) => id).sort();

test('items are decided in order, so a cancel frees the cash for the place after it', async () => {
  const [market, other] = [await hunch.openMarket(), await hunch.openMarket()];
  const ann = await (await hunch.signUp({ cash: usd(5) })).withKey('trade');
  await ann.buy(market, bid(market, 'old'));

  const answers = await batch(ann, [
    place(market, 'too early'),
    cancel('old'),
    place(other, 'brief'),
    cancel('brief'),
    cancel('last'),
    place(market, 'last'),
    cancel('too early'),
  ]);

  expect(verdicts(answers)).toEqual([
    ...['insufficient_cash', 'cancelled', 'open', 'cancelled'],
    ...['not_found', 'open', 'not_found'],
  ]);
  expect(await openIds(ann)).toEqual(['last']);
  expect(await ann.funds()).toEqual({ cash: usd(1), reserved: usd(4) });
});

test('a bad item gets the error that it would get alone, and the rest go through', async () => {
  const market = await hunch.openMarket();
  const [ann, ben] = [await hunch.signUp({ cash: usd(20) }), await hunch.signUp({ cash: usd(4) })];
  await ben.buy(market, bid(market, 'his'));
  const offTick = bid(market, 'a', { limitPrice: '0.4005' });
  const { explanation: message, code, fields } = await refusal(ann.buy(market, offTick));

  const answers = await batch(ann, [
    { action: 'place', ...offTick },
    place(market, 'b', { limitprice: '0.1' }),
    place(market, 'c', { marketId: 'nowhere' }),
    cancel('c'),
    cancel('his'),
    ...[null, 7, [], {}, { action: 'amend' }, { action: 'cancel', id: { $ne: null } }],
    { ...place(market, 'a'), action: ' PLACE ' },
  ]);

  expect(answers[0]).toEqual({ ok: false, error: { message, code, fields } });
  expect(verdicts(answers)).toEqual([
    ...['invalid', 'invalid', 'not_found', 'not_found', 'not_found'],
    ...Array<string>(6).fill('invalid'),
    'open',
  ]);
  expect([await openIds(ann), await openIds(ben)]).toEqual([['a'], ['his']]);
});

test('a call or one item of it, sent again by either route, trades once', async () => {
  const market = await hunch.openMarket();
  const ann = await hunch.signUp({ cash: usd(20) });
  const buy = { id: 'buy', marketId: market.id, outcome: 'yes', side: 'buy', amount: 2 } as const;
  const single = await ann.buy(market, bid(market, 'single'));
  const items = [{ action: 'place', ...buy }, place(market, 'single'), place(market, 'rests')];

  const [first, second] = await Promise.all([batch(ann, items), batch(ann, items)]);

  expect(second).toEqual(first);
  expect(first[1]).toEqual({ ok: true, order: single });
  expect(first[0]).toEqual({ ok: true, order: await ann.call('POST /api/orders', buy) });
  const changed = await batch(ann, [place(market, 'rests', { shares: '11' })]);
  expect(verdicts(changed)).toEqual(['id_reused']);
  expect(await ann.funds()).toEqual({ cash: usd(10), reserved: usd(8) });
});

test('a call takes 100 items, and with one more does nothing', async () => {
  const market = await hunch.openMarket();
  const ann = await hunch.signUp({ cash: usd(396) });
  const items = Array.from({ length: 101 }, (_, index) => place(market, `bid-${index}`));

  expect((await refusal(batch(ann, items))).explanation).toBe(
    'items must be at most 100 items long',
  );
  expect(await openIds(ann)).toEqual([]);
  expect(verdicts(await batch(ann, items.slice(1)))).toEqual([
    ...Array<string>(99).fill('open'),
    'insufficient_cash',
  ]);
  expect(await batch(ann, [])).toEqual([]);
});

test("cancel-all clears one market or all of them, and nobody else's orders", async () => {
  const [market, other] = [await hunch.openMarket(), await hunch.openMarket()];
  const ann = await hunch.signUp({ cash: usd(2000) });
  const ben = await hunch.signUp({ cash: usd(4) });
  await ben.buy(market, bid(market, 'his'));
  await ann.buy(market, bid(market, 'here'));
  for (const call of [1, 2, 3]) {
    await batch(
      ann,
      Array.from({ length: 100 }, (_, index) => place(other, `${call}-${index}`)),
    );
  }

  const route = 'POST /api/orders/cancel-all';
  expect((await ann.post('/api/orders/cancel-all', { market: market.id })).status).toBe(400);
  expect((await refusal(ann.call(route, { marketId: '' }))).code).toBe('invalid');
  expect((await refusal(ann.call(route, { marketId: 'nowhere' }))).code).toBe('not_found');
  expect(await ann.call(route, { marketId: market.id })).toEqual({ cancelled: ['here'] });
  expect((await ann.call(route)).cancelled).toHaveLength(300);
  expect(await ann.call(route)).toEqual({ cancelled: [] });
  expect(await ann.funds()).toEqual({ cash: usd(2000), reserved: 0n });
  expect(await openIds(ben)).toEqual(['his']);
});
