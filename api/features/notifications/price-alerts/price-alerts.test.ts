import { expect, test } from 'vitest';
import { MAX_PRICE_ALERTS } from '../../../shared/accounts/notices.ts';
import { refusal, usd, useHunch, type Agent } from '../../../testing/hunch.ts';
import { expectNotices } from '../../../testing/inbox.ts';
import { alertRows } from '../tables.ts';

const hunch = useHunch();

test('an alert is reached once, by a brief spike too, and ends with its market', async () => {
  const outcomes = [{ name: 'Lisbon' }, { name: 'Porto' }, { name: 'Faro' }];
  const [market, ann, bob] = await Promise.all([
    hunch.openMarket({ outcomes, liquidity: 100 }),
    hunch.signUp(),
    hunch.signUp({ cash: usd(100) }),
  ]);
  const marketId = market.id;
  const alert = (outcome: string, price: string) =>
    ann.call('POST /api/alerts', { marketId, outcome, price });
  const waiting = async () => (await ann.call('GET /api/alerts')).map(({ price }) => price);

  const rise = await alert('lisbon', '0.45');
  expect(await alert('Lisbon', '.45')).toEqual(rise);
  expect(await alert('Porto', '0.28')).toMatchObject({ direction: 'below', outcomeName: 'Porto' });
  const far = await alert('Faro', '0.9');
  await ann.call('DELETE /api/alerts/:id', { id: (await alert('Faro', '0.3')).id });
  await bob.call('DELETE /api/alerts/:id', { id: far.id });
  const passed = { marketId, outcome: 'Faro', price: '0.2', direction: 'above' } as const;
  expect(await refusal(ann.call('POST /api/alerts', passed))).toMatchObject({
    code: 'trigger_passed',
    explanation: 'Faro is already at 33.3¢. Choose a price above that.',
  });

  await bob.buy(market, { amount: 30 });
  await bob.sell(market, { all: true });
  await expect.poll(waiting).toEqual(['0.9']);
  const titles = (await ann.call('GET /api/notices')).map(({ title }) => title);
  expect(titles.sort()).toEqual(['Lisbon rose to 45¢', 'Porto fell to 28¢']);

  await hunch.restart();
  await bob.buy(market, { amount: 30 });
  await hunch.resolve(market, { outcome: 'Faro' });
  await expect.poll(waiting).toEqual([]);
  await expectNotices(ann, 'price_alert', [{}, {}]);
  expect((await refusal(alert('Faro', '0.9'))).code).toBe('market_closed');
});

test('alerts set at once fill the room that is left and no more, through two processes too', async () => {
  const [market, ann] = await Promise.all([hunch.openMarket(), hunch.signUp()]);
  const terms = { marketId: market.id, outcome: 'Yes' };
  const rows = alertRows(hunch.deps.db);
  const first = await ann.call('POST /api/alerts', { ...terms, price: '0.99' });
  const row = await rows.findById(first.id).orFail().lean();
  const ids = Array.from({ length: MAX_PRICE_ALERTS - 4 }, (_, n) => `earlier ${n}`);
  await rows.insertMany(ids.map((_id) => ({ ...row, _id })));
  const count = () => rows.countDocuments({ accountId: ann.user.id });
  async function burst(callers: Agent[], prices: string[]) {
    const calls = callers.flatMap((caller, n) =>
      prices.map((price) => caller.call('POST /api/alerts', { ...terms, price: `${price}${n}` })),
    );
    return (await Promise.allSettled(calls)).filter(({ status }) => status === 'fulfilled').length;
  }

  expect(await burst([ann], ['0.61', '0.62', '0.63', '0.64', '0.65', '0.66'])).toBe(3);
  expect(await count()).toBe(MAX_PRICE_ALERTS);
  expect(await ann.call('POST /api/alerts', { ...terms, price: '0.99' })).toEqual(first);
  expect(await refusal(ann.call('POST /api/alerts', { ...terms, price: '0.98' }))).toMatchObject({
    code: 'limit_reached',
  });

  await ann.call('DELETE /api/alerts/:id', { id: first.id });
  const elsewhere = ann.via(await hunch.sibling());
  const set = await burst([ann, elsewhere], ['0.71', '0.72', '0.73']);
  expect(set).toBeLessThanOrEqual(1);
  expect(await count()).toBe(MAX_PRICE_ALERTS - 1 + set);
});
