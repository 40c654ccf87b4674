import { expect, test } from 'vitest';
import { ownHunch, refusal, usd, useHunch } from '../../testing/hunch.ts';

const hunch = useHunch();

test('a creator can reword a market until someone else places an order', async () => {
  const [creator, other] = [
    await hunch.signUp({ cash: usd(20) }),
    await hunch.signUp({ cash: usd(5) }),
  ];
  const market = await creator.createMarket({ liquidity: 10 });
  const reword = (by = creator) =>
    by.call('PATCH /api/markets/:marketId', { marketId: market.id, title: 'Hail in Porto?' });
  await creator.buy(market, { amount: 1 });

  expect((await refusal(reword(other))).status).toBe(403);
  expect(await reword()).toMatchObject({ title: 'Hail in Porto?', rules: market.rules });
  expect(await creator.call('GET /api/markets', { search: 'porto' })).toHaveLength(1);

  await other.buy(market, { shares: 10, limitPrice: 0.1, marketVersion: 2 });
  expect((await refusal(reword())).code).toBe('rules_locked');
});

test('clarifications are dated, kept in order, and not doubled by a retry', async () => {
  const [market, creator] = [await hunch.openMarket(), await hunch.operator()];
  const clarify = (text: string, by = creator) =>
    by.call('POST /api/markets/:marketId/clarifications', { marketId: market.id, text });

  await clarify('Dew is not rain.');
  await clarify('Hail counts.');

  expect((await clarify('Hail counts.')).clarifications).toEqual([
    { text: 'Dew is not rain.', createdAt: expect.any(String) },
    { text: 'Hail counts.', createdAt: expect.any(String) },
  ]);
  expect((await refusal(clarify('Mine now.', await hunch.signUp()))).status).toBe(403);
});

test('a setting limits creation to operators', async () => {
  const strict = await ownHunch({ env: { HUNCH_MARKET_CREATORS: 'operators' } });
  const trader = await strict.signUp({ cash: usd(10) });

  expect((await refusal(trader.createMarket({ liquidity: 10 }))).status).toBe(403);
  expect((await strict.visitor.call('GET /api/site')).marketCreators).toBe('operators');
  expect((await strict.openMarket()).status).toBe('active');
});

test('nothing invisible stays in a question, or tells two outcomes apart', async () => {
  const creator = await hunch.signUp({ cash: usd(10) });
  const create = (title: string, name: string) =>
    creator.createMarket({ liquidity: 10, title, outcomes: [{ name: 'Yes' }, { name }] });

  expect((await refusal(create('Rain?', 'Y\u200Bes'))).status).toBe(400);
  expect((await refusal(create('Rain?', 'Y\u0435s'))).status).toBe(400);
  expect((await refusal(create('\u2060', 'No'))).status).toBe(400);
  expect(await create('Over \u202E01\u202C mm?', '\u202EoN')).toMatchObject({
    title: 'Over 01 mm?',
    outcomes: [{ name: 'Yes' }, { name: 'oN' }],
  });
});

test('a suspended creator can neither reword nor clarify', async () => {
  const [creator, operator] = [await hunch.signUp({ cash: usd(10) }), await hunch.operator()];
  const { id: marketId } = await creator.createMarket({ liquidity: 10 });
  const suspension = { accountId: creator.user.id, reason: 'Fraud.' };
  await operator.call('POST /api/operator/accounts/:accountId/suspend', suspension);

  const refusals = await Promise.all([
    refusal(creator.call('PATCH /api/markets/:marketId', { marketId, title: 'Hail?' })),
    refusal(creator.call('POST /api/markets/:marketId/clarifications', { marketId, text: 'No.' })),
  ]);
  expect(refusals.map(({ code }) => code)).toEqual(['account_suspended', 'account_suspended']);
});
