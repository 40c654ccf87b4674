import { expect, test } from 'vitest';
import { refusal, usd, useHunch } from '../../testing/hunch.ts';
import { expectNotices } from '../../testing/inbox.ts';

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
