import { expect, test } from 'vitest';
import { usd, useHunch } from '../../testing/hunch.ts';
import { hasStake } from './trading-controls.ts';

const hunch = useHunch();

test('an open order or a position is a stake, and cash is not', async () => {
  const market = await hunch.openMarket();
  const trader = await hunch.signUp({ cash: usd(10) });
  const staked = () => hasStake(hunch.deps.db, ` ${trader.user.email.toUpperCase()} `);
  expect(await staked()).toBe(false);

  const { id } = await trader.buy(market, { shares: 10, limitPrice: 0.1 });
  expect(await staked()).toBe(true);
  await trader.call('DELETE /api/orders/:id', { id });
  await trader.buy(market, { amount: 1 });
  expect(await staked()).toBe(true);

  await trader.sell(market, { all: true });
  expect(await staked()).toBe(false);
});
