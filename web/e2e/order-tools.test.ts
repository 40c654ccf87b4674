import { expect, test } from 'vitest';
import { checkAtEveryWidth, see, seeNo, toastOf, usd, useApp } from './harness.ts';
import { button, dialog, region } from './market-scenes.ts';

const { hunch, visit } = useApp();

test('a trader frees offsetting cash, edits an order and arms a breaker again', async () => {
  const [ann, ben] = [
    await hunch.signUp({ cash: usd(500) }),
    await hunch.signUp({ cash: usd(500) }),
  ];
  const outcomes = ['Lisbon', 'Porto', 'Faro', 'Braga'].map((name) => ({ name }));
  const market = await hunch.openMarket({ title: 'Which city is wettest in May?', outcomes });
  for (const outcome of ['Porto', 'Faro'])
    await ann.buy(market, { outcome, position: 'no', shares: 100 });
  await ann.buy(market, { shares: 40, limitPrice: 0.1 });
  const page = await visit(`/market/${market.id}`, { as: ann });

  await see(region(page, 'Your Position'), '$100.00 is yours whichever outcome wins');
  await checkAtEveryWidth(page, 'offsetting shares');
  await button(page, 'Free $100.00').click();
  const redemption = dialog(page, 'Free your cash');
  await see(redemption, /Cash\s+\$100\.00[^]+Lisbon[^]+Braga[^]+You give up[^]+Porto[^]+Faro/);
  await checkAtEveryWidth(page, 'free cash');
  await button(redemption, 'Redeem shares').click();
  await see(toastOf(page), '$100.00 is now cash');
  await seeNo(button(page, 'Free $100.00'));

  await page.getByRole('button', { name: /^Edit order/ }).click();
  const edit = dialog(page, 'Edit order');
  await edit.getByLabel('Shares left').fill('30');
  await see(edit, 'keeps its place');
  await edit.getByLabel('Limit price').fill('90');
  await see(edit, 'will trade at once');
  await checkAtEveryWidth(page, 'edit order');
  await edit.getByLabel('Limit price').fill('24,5');
  await button(edit, 'Save changes').click();
  await see(region(page, 'Open Orders'), /at 24\.5¢\s+0\.00 of 30\.00 shares filled/);

  await ann.call('PUT /api/breaker', { amount: 1, seconds: 10 });
  await ben.buy(market, { position: 'no', amount: 400, limitPrice: 0.755, timeInForce: 'ioc' });
  await page.goto(new URL('/portfolio?tab=orders', page.url()).href);
  await see(page.getByText('Your breaker has tripped'));
  await checkAtEveryWidth(page, 'tripped breaker');
  await button(page, 'Arm again').click();
  await seeNo(page.getByText('Your breaker has tripped'));
  expect((await ann.call('GET /api/breaker')).status).toBe('armed');
});
