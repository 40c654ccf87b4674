import { expect, test, vi } from 'vitest';
import { HOUR } from '../../shared/time.ts';
import { usd, useHunch } from '../../testing/hunch.ts';
import { expectNotices } from '../../testing/inbox.ts';
import { STOPS_JOB } from './stops/watcher.ts';

// The engine's tests meet the real cap. Here a small one saves thousands of orders.
vi.mock('../../shared/limits.ts', async (original) => ({
  ...(await original<object>()),
  MAX_MAKERS_PER_ORDER: 4,
}));

const hunch = useHunch({ env: { HUNCH_STOP_HOLD_SECONDS: '3600' } });

/** Ann holds 20 Yes, and ten bids of a share each stand just under the price. */
async function walled() {
  const signUp = () => hunch.signUp({ cash: usd(100) });
  const [ann, bob, market] = await Promise.all([
    signUp(),
    signUp(),
    hunch.openMarket({ liquidity: 1000 }),
  ]);
  await ann.buy(market, { shares: 20 });
  for (let n = 0; n < 10; n++) await bob.buy(market, { shares: 1, limitPrice: '0.503' });
  return { ann, bob, market };
}

test('selling everything goes on past the cap on fills, once, and brings its exit value', async () => {
  const { ann, market } = await walled();
  const { exitValue } = await ann.call('GET /api/portfolio');

  const sold = await ann.sell(market, { id: 'all', all: true });

  expect(sold).toMatchObject({ status: 'filled', filledShares: '20', filledAmount: exitValue });
  expect(await ann.call('GET /api/orders/:id', { id: 'all' })).toEqual(sold);
  await ann.buy(market, { shares: 5 });
  expect(await ann.sell(market, { id: 'all', all: true })).toEqual(sold);
  expect((await ann.call('GET /api/portfolio')).positionsValue).not.toBe('0');
});

test('a stop goes on past the cap, though its own sale takes the price from its trigger', async () => {
  const { ann, bob, market } = await walled();
  const { id } = await ann.call('POST /api/stops', {
    ...{ id: 'stop', marketId: market.id, outcome: market.outcomes[0]!.id },
    ...{ kind: 'take_profit', triggerPrice: '0.504', worstPrice: '0.4' },
  });
  await bob.buy(market, { shares: 6 });
  hunch.advanceClock(HOUR);

  function look() {
    hunch.deps.wake(STOPS_JOB);
    return ann.call('GET /api/stops/:id', { id });
  }
  await expect.poll(look).toMatchObject({ status: 'fired', shares: '20', filledShares: '20' });
  await expectNotices(ann, 'stop', [{ title: 'Take-profit sold' }]);
});
