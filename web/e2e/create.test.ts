import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { checkAtEveryWidth, PASSWORD, PHONE, see, seeNo, toastOf, usd, useApp } from './harness.ts';
import { button, field, region } from './market-scenes.ts';
import { choose, FIFTY_NAMES, fillInMarket, LONG_TITLE } from './resolution-scenes.ts';

const { hunch, visit } = useApp();

async function createdMarket(page: Page) {
  await page.waitForURL(/\/market\//);
  const marketId = page.url().split('/').at(-1)!;
  return hunch.visitor.call('GET /api/markets/:marketId', { marketId });
}

test("a visitor's draft survives a reload and a login, and opens as previewed", async () => {
  await hunch.openMarket({ title: 'Will the Lisbon marathon be run in rain?' });
  const trader = await hunch.signUp({ cash: usd(60) });
  const page = await visit('/create', { timezoneId: 'Asia/Tokyo' });

  await fillInMarket(page, 'Will it rain on the Lisbon marathon?');
  await field(page, 'Chance of Yes').fill('62%');
  await page.getByLabel('End date').fill('2099-01-05');
  await page.getByLabel('Time', { exact: true }).fill('09:30');
  await button(page, '$100').click();
  await see(page.getByText('Japan Standard Time'), /That is Jan 5, 12:30\sAM UTC/);
  await see(page.getByText('The most you can lose is all $100.00'));
  await see(region(page, 'Similar open markets'), 'Will the Lisbon marathon be run in rain?');
  await see(region(page, 'Preview'), /Will it rain on the Lisbon marathon\?\s+62%/);
  await field(page, 'Question').hover();
  await checkAtEveryWidth(page, 'create');

  await page.reload();
  await button(page, 'Log in to create').click();
  const login = page.getByRole('dialog');
  await login.getByLabel('Email').fill(trader.user.email);
  await login.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await see(region(page, 'Review'), 'You have $60.00 of cash, so you need $40.00 more.');
  await see(region(page, 'Review').getByRole('button', { name: 'Deposit' }));
  await button(page, '$25').click();
  await button(page, 'Create market').click();

  expect(await createdMarket(page)).toMatchObject({
    title: 'Will it rain on the Lisbon marathon?',
    rules: expect.stringMatching(/any rain\.\n\nSource: https:\/\/weather.example\/lisbon$/),
    category: { slug: 'economics' },
    endDate: '2099-01-05T00:30:00.000Z',
    outcomes: [
      { name: 'Yes', probability: '0.62' },
      { name: 'No', probability: '0.38' },
    ],
  });
  expect(await trader.cash()).toBe(usd(35));
  await see(region(page, 'Your market'));
  await page.goBack();
  expect(await field(page, 'Question').inputValue()).toBe('');
});

test('fifty pasted outcomes open one market, though the first answer is lost', async () => {
  const trader = await hunch.signUp({ cash: usd(100) });
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await visit('/create', { as: trader, viewport: PHONE, permissions });
  await fillInMarket(page, LONG_TITLE);
  await choose(page, 'Multiple choice');
  await page.evaluate((list) => navigator.clipboard.writeText(list), FIFTY_NAMES.join('\r\n'));
  await field(page, 'Outcome 1').press('ControlOrMeta+V');
  await see(page.getByText('50 of 50'));
  expect(await button(page, 'Add outcome').isDisabled()).toBe(true);

  const chance = field(page, 'Chance of outcome 1, in percent');
  await chance.fill('99');
  await button(page, 'Create market').click();
  await see(page.locator(':focus'), 'Leave at least 0.1% for each outcome');
  await chance.fill('51');
  await see(region(page, 'Preview'), '+46 more options');
  await checkAtEveryWidth(page, 'create fifty');

  await page.route('**/api/markets', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await button(page, 'Create market').click();

  const market = await createdMarket(page);
  expect(market.outcomes.map(({ name }) => name)).toEqual(FIFTY_NAMES);
  expect(market.outcomes.slice(0, 2)).toMatchObject([
    { openingProbability: '0.51' },
    { openingProbability: '0.01' },
  ]);
  expect(await trader.call('GET /api/portfolio/pools')).toHaveLength(1);
});

test('a creator rewords a market until another trades, and can then only clarify', async () => {
  const creator = await hunch.signUp({ cash: usd(100) });
  const market = await creator.createMarket({ liquidity: 100 });
  const page = await visit(`/market/${market.id}`, { as: creator });

  await button(page, 'Edit wording').click();
  await field(page, 'Question').fill(LONG_TITLE);
  await checkAtEveryWidth(page, 'edit wording');
  await button(page, 'Save wording').click();
  await see(page.getByRole('heading', { level: 1 }), LONG_TITLE);

  await (await hunch.signUp({ cash: usd(10) })).buy(market, { amount: 10, marketVersion: 2 });
  await see(region(page, 'Your market'), 'the wording is fixed');
  await seeNo(button(page, 'Edit wording'));
  await button(page, 'Clarify').click();
  await button(page, 'Publish clarification').click();
  await see(page.getByRole('dialog'), 'Write the clarification.');
  await field(page, 'Clarification').fill('Hail counts as <b>rain</b>.');
  await checkAtEveryWidth(page, 'clarify');
  await button(page, 'Publish clarification').click();
  await see(toastOf(page), 'Clarification added');

  const reader = await visit(`/market/${market.id}`);
  await reader.getByRole('tab', { name: 'Rules' }).click();
  await see(
    reader.getByRole('list', { name: 'Clarifications' }),
    /Clarified by the creator · \w+ \d+, \d{4}.*\s+Hail counts as <b>rain<\/b>\./,
  );
  await seeNo(region(reader, 'Your market'));
});

test('an operator amends a market in public, and a trader has to read it before betting', async () => {
  const path = `/market/${(await hunch.openMarket()).id}`;
  const trader = await visit(path, { as: await hunch.signUp({ cash: usd(20) }) });
  await field(trader, 'Amount').fill('5');
  const page = await visit(path, { as: await hunch.operator() });
  await button(page, 'Amend').click();
  await field(page, 'Question').fill('Will it rain in Porto tomorrow?');
  await field(page, 'Reason').fill('The rules name the gauge in Porto.');
  await checkAtEveryWidth(page, 'amend');
  await button(page, 'Publish amendment').click();

  await see(trader.getByRole('alert'), /New question: Will it rain in Porto tomorrow\?/);
  await trader.getByRole('tab', { name: 'Rules' }).click();
  await see(trader.getByRole('list', { name: 'Changes' }), 'The rules name the gauge in Porto.');
  await checkAtEveryWidth(trader, 'market changed');
});
