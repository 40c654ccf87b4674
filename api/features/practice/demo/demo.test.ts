import { expect, test } from 'vitest';
import { readHead } from '../../../ledger/index.ts';
import { CHART_RANGES } from '../../../shared/markets/trading.ts';
import { useHunch } from '../../../testing/hunch.ts';
import { DEMO_MARKETS } from './catalogue.ts';

// The clock stands still, so that no demo game kicks off between two looks at the ledger.
const today = Date.now();
const hunch = useHunch({ env: { HUNCH_DEMO: 'on' }, now: () => today });

test('every category has open demo markets, some with many outcomes', async () => {
  const trending = await hunch.visitor.call('GET /api/trending');
  const markets = Object.values(trending).flat();

  const categories = await hunch.visitor.call('GET /api/categories');
  expect(Object.keys(trending).sort()).toEqual(categories.map(({ slug }) => slug).sort());
  expect(markets).toHaveLength(DEMO_MARKETS.length);
  expect(markets.every(({ creator, volume }) => creator.demo && Number(volume) > 0)).toBe(true);
  expect(markets.filter(({ outcomes }) => outcomes.length > 10).length).toBeGreaterThan(1);
  expect(JSON.stringify(markets)).not.toContain('{end}');
});

test('a demo market has a moving price in every range, and orders on both sides', async () => {
  const [market] = await hunch.visitor.call('GET /api/markets', { search: 'bitcoin all-time' });
  const { id: marketId, outcomes } = market!;

  for (const range of CHART_RANGES) {
    const points = await hunch.visitor.call('GET /api/markets/:marketId/history', {
      marketId,
      range,
    });
    expect(new Set(points.map(({ prices }) => prices[outcomes[0]!.id])).size).toBeGreaterThan(3);
  }
  const { bids, asks } = await hunch.visitor.call('GET /api/markets/:marketId/book', { marketId });
  expect([bids.length, asks.length]).toEqual([4, 4]);
});

test('demo traders comment, follow, hold and have a record, which flatters no accuracy', async () => {
  const { call } = hunch.visitor;
  const [market] = await call('GET /api/markets', { search: 'bitcoin all-time' });
  const [marketId, handle] = [market!.id, 'demo-trader-1'];

  const [top] = await call('GET /api/markets/:marketId/comments', { marketId, sort: 'top' });
  expect(top).toMatchObject({ likeCount: 3, replyCount: 2 });
  const { yes, no } = await call('GET /api/markets/:marketId/holders', { marketId });
  expect(Math.min(yes.length, no.length)).toBeGreaterThan(0);
  expect((await call('GET /api/traders/:handle', { handle })).followers).toBe(2);
  expect((await call('GET /api/creators/:handle', { handle })).stood).toBe(5);
  const { profitHistory, calibration } = await call('GET /api/profiles/:handle', { handle });
  expect(profitHistory.length).toBeGreaterThan(10);
  expect(calibration.reduce((sum, { count }) => sum + count, 0)).toBe(10);
  expect((await call('GET /api/accuracy')).marketCount).toBe(0);
});

test('an hour of simulated prices is under way, and the next trades against its pool', async () => {
  const { simulated, markets } = await hunch.visitor.call('GET /api/price-markets');
  const hours = markets.filter(({ coin, kind }) => coin === 'BTC' && kind === 'hourly');

  expect(simulated).toBe(true);
  expect(hours.map(({ market }) => Date.parse(market.poolClosesAt!) > today)).toEqual([
    false,
    true,
  ]);
  expect(markets.every(({ market }) => market.title.endsWith('(simulated)'))).toBe(true);
});

test('seeding that did not get to record its end runs again and adds nothing', async () => {
  const head = await readHead(hunch.deps.db);
  await hunch.deps.db.collection('demo').updateMany({}, { $set: { done: false } });

  await hunch.restart();

  expect(await readHead(hunch.deps.db)).toEqual(head);
});

test('demo markets are tagged, and a few are pinned', async () => {
  expect(await hunch.visitor.call('GET /api/pinned')).toHaveLength(3);
  expect(await hunch.visitor.call('GET /api/markets', { tag: 'polls' })).toHaveLength(2);
});
