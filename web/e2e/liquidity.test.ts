import { expect, test } from 'vitest';
import { checkAtEveryWidth, see, seeNo, usd, useApp } from './harness.ts';
import { button, dialog, field, region, tab } from './market-scenes.ts';
import { choose, fillInMarket } from './resolution-scenes.ts';

const { hunch, visit } = useApp({ env: { HUNCH_LIQUIDITY_NOTICE_SECONDS: '86400' } });

test('a host sets a fee, a trader deepens a pool and gives notice, and a late outcome is added', async () => {
  const host = await visit('/operator?tab=money', { as: await hunch.operator() });
  await button(host, 'Change rate').click();
  await field(host, 'Rate').fill('0,07');
  await field(host, 'Reason').fill('To pay for the server');
  await see(dialog(host, 'Set the fee rate'), 'up to $1.75 per 100 shares');
  await checkAtEveryWidth(host, 'fee-rate');
  await button(host, 'Save rate').click();
  await see(region(host, 'Fees'), /0\.07\s+Fee\s+Up to \$1\.75/);

  await host.goto(`${hunch.url}/create`);
  await fillInMarket(host, 'Which team will win the cup?');
  await choose(host, 'Multiple choice');
  await field(host, 'Outcome 1').fill('Reds');
  await field(host, 'Outcome 2').fill('Blues');
  await button(host, 'Add “Other”').click();
  await button(host, 'Create market').click();
  await host.waitForURL(/\/market\//);
  const marketId = host.url().split('/').at(-1)!;

  const trader = await hunch.signUp({ cash: usd(2_000) });
  const page = await visit(`/market/${marketId}?outcome=Other&amount=100`, { as: trader });
  const pool = region(page, 'Liquidity');
  await see(pool, /\$100\.00 from 1 provider[^]*\$10 bet\s+6\.9¢/);
  await button(page, 'Use a limit order at 35¢').click();
  await see(page.getByText('Fills now'));
  await seeNo(page.getByText('Large price impact'));

  await button(page, 'Add liquidity').click();
  const adding = dialog(page, 'Add liquidity');
  await adding.getByLabel('Amount').fill('900');
  await see(adding, /90% of the pool[^]*The most you can lose is all \$900\.00/);
  await checkAtEveryWidth(page, 'add-liquidity');
  await button(page, 'Add $900').click();
  await see(pool, /\$1,000\.00 from 2 providers[^]*If Other wins\s+\$900\.00/);

  const market = await trader.call('GET /api/markets/:marketId', { marketId });
  const { fee } = await trader.buy(market, { outcome: 'Other', amount: 100 });
  await see(pool, new RegExp(`Fees earned\\s+\\$${(0.45 * Number(fee)).toFixed(2)}`));
  await button(page, 'Withdraw').click();
  await choose(page, '50%');
  await see(dialog(page, 'Withdraw liquidity'), 'after a public notice of 1 day');
  await button(page, 'Withdraw liquidity').click();
  await see(region(host, 'Liquidity'), '45% of the pool is leaving');

  await button(host, 'Add an outcome').click();
  await field(host, 'Name').fill('Greens');
  await field(host, 'Its price').fill('25');
  await field(host, 'Reason').fill('They have qualified');
  await checkAtEveryWidth(host, 'new-outcome');
  await button(host, 'Add outcome').click();
  await see(page.getByText('This market has changed'));
  await see(pool, 'If Greens wins');
  await tab(page, 'Rules').click();
  await see(page.getByRole('list', { name: 'Changes' }), /added an outcome[^]*New: Greens/);
  await checkAtEveryWidth(page, 'market-liquidity');

  await page.goto(`${hunch.url}/portfolio`);
  await page.getByText('Worth in each result').click();
  await see(
    page.getByRole('table', { name: 'Your Liquidity' }),
    /If Greens wins[^]*Leaving\s+\$900\.00/,
  );
  await checkAtEveryWidth(page, 'provisions');
  expect(await hunch.audit()).toEqual([]);
});
