// Phones, and devices that are set up unlike a developer's.
import { randomUUID } from 'node:crypto';
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../api/shared/time.ts';
import { translatePage } from '../testing/translate.ts';
import {
  checkScreen,
  DESKTOP,
  expectNoSidewaysScroll,
  NARROW,
  PHONE,
  resize,
  see,
  seeNo,
  toastOf,
  usd,
  useApp,
} from './harness.ts';
import { button, dialog, field, radio, region } from './market-scenes.ts';

const { hunch, visit } = useApp();

/** Nothing covers the element's top or bottom edge, and neither is scrolled away. */
async function expectInPlainView(element: Locator): Promise<void> {
  const isUncovered = (target: Element) => {
    const { left, width, top, bottom } = target.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
      target.contains(document.elementFromPoint(left + width / 2, y)),
    );
  };
  await expect.poll(() => element.evaluate(isUncovered)).toBe(true);
}

async function expectWholeFigures(page: Page): Promise<void> {
  const broken = await page.evaluate(() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found: string[] = [];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.parentElement!.closest('figcaption')) continue;
      for (const { 0: figure, index } of node.textContent!.matchAll(
        /[+-]?\$[\d,.]*\d|[\d,.]*\d[¢%]|[\d,]+\.\d+/g,
      )) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + figure.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(figure);
      }
    }
    return found;
  });
  expect(broken).toEqual([]);
  await expectNoSidewaysScroll(page);
}

test("the steps of the Cypress journey pass, with no pause before a search's result is tapped", async () => {
  await hunch.openMarket({ title: 'Will Bitcoin double?' });
  const page = await visit('/');
  await see(page.getByText('Practice money'));
  await button(page, /^Get Started/)
    .first()
    .click();
  await page.locator('input[name="email"]').fill(`${randomUUID()}@example.com`);
  await page.locator('input[name="password"]').fill('correct horse battery');
  await page.keyboard.press('Enter');
  await see(page.locator('h1'), 'Trending Betting Markets');

  await page.locator('input[type="search"]').pressSequentially('bitc');
  await page.waitForURL(({ search }) => search === '?q=bitc');
  await page.locator('article a', { hasText: 'Bitcoin' }).first().click();
  await see(page.locator('h1'), 'Bitcoin');
  await seeNo(page.getByText('Results for'));
  expect(page.url()).toContain('/market/');

  await page.locator('header a', { hasText: 'Cash' }).click();
  await see(page.locator('h1'), 'Your Portfolio');
  await see(page.getByText('No active positions'));
});

test('a German browser that translates the page, with its clock three hours fast, trades as meant', async () => {
  const endDate = new Date(hunch.deps.now() + 2.5 * HOUR).toISOString();
  const [market, ann, bob] = await Promise.all([
    hunch.openMarket({ endDate }),
    hunch.signUp({ cash: usd(500) }),
    hunch.signUp({ cash: usd(500) }),
  ]);
  const page = await visit(`/market/${market.id}`, {
    as: ann,
    locale: 'de-DE',
    prepare: (page) => page.clock.setSystemTime(Date.now() + 3 * HOUR),
  });
  const ticket = region(page, 'Trade');
  const submit = ticket.locator('[type="submit"]');
  const amount = ticket.getByRole('textbox', { name: /^Amount/i });
  for (const [typed, shown] of [
    ['5', /\$5$/],
    ['50', /\$50$/],
    ['12,50', /\$12\.50$/],
  ] as const) {
    await amount.fill(typed);
    await see(submit, shown);
    await page.evaluate(translatePage);
  }
  await bob.buy(market, { amount: 100 });
  await see(ticket, /YES\s+53¢[^]*53\.3¢ →/i);
  await page.evaluate(translatePage);
  await submit.click();
  await see(toastOf(page), 'for $12.50');
  await page.evaluate(translatePage);

  await radio(ticket, /^Limit$/i).check();
  await field(ticket, 'Limit price').fill('40,5');
  await field(ticket, 'Shares').fill('10');
  await ticket.getByLabel('Expires').selectOption({ label: 'In 1 hour' });
  await submit.click();
  await see(toastOf(page), 'at 40.5¢ is in the book');
  const [order] = await ann.call('GET /api/orders', { status: 'open' });
  expect(Math.abs(Date.parse(order!.expiresAt!) - hunch.deps.now() - HOUR)).toBeLessThan(MINUTE);
  await page.goto('/markets');
  await see(page.locator('article', { has: page.locator(`a[href*="${market.id}"]`) }), '2h left');
});

test('on a small phone, warnings are in view, Back closes each sheet, and figures stay whole', async () => {
  const [market, ann, bob] = await Promise.all([
    hunch.openMarket({ liquidity: 100_000 }),
    hunch.signUp({ cash: usd(900_000) }),
    hunch.signUp({ cash: usd(50_000) }),
  ]);
  await ann.buy(market, { amount: 123_456 });
  const page = await visit('/portfolio', { as: ann, viewport: NARROW, hasTouch: true });
  await see(region(page, 'Summary'), /Free to bet[^]*Total profit\s+\$0\.00/);
  const openRow = () => page.getByRole('button', { name: market.title, expanded: false }).tap();
  await openRow();
  await expectWholeFigures(page);
  for (const size of [DESKTOP, PHONE, NARROW]) {
    await resize(page, size);
    if (process.env.HUNCH_SCREENSHOTS) await checkScreen(page, 'summary');
  }
  await openRow();
  await page.getByRole('link', { name: 'View market' }).tap();
  await see(region(page, 'Your Position'), /Profit if sold\s+\$0\.00/);
  await expectWholeFigures(page);

  await button(page, 'Sell your Yes shares').tap();
  const sheet = dialog(page, 'Trade');
  await see(sheet, /You receive\s+\$123,4/);
  await expectWholeFigures(page);
  await button(sheet, 'Set a stop-loss or take-profit').tap();
  const stop = dialog(page, 'Set a stop');
  await field(stop, 'Worst price').fill('65');
  await expectInPlainView(stop.getByText('It may sell only part'));
  await expectWholeFigures(page);
  await checkScreen(page, 'stop that may sell only part');
  await page.goBack();
  await seeNo(stop);

  await radio(sheet, 'Buy').check();
  await radio(sheet, /^No /).check();
  await field(sheet, 'Amount').fill('10');
  await expectInPlainView(sheet.getByText(/^Cashes out [\d.]+ of your Yes shares/));
  await checkScreen(page, 'buying the other side');
  await page.route(
    '**/api/orders',
    (route) => bob.buy(market, { amount: 2_000, position: 'no' }).then(() => route.continue()),
    { times: 1 },
  );
  await button(sheet, 'Buy No $10').tap();
  await expectInPlainView(sheet.getByText('Nothing was traded'));
  await checkScreen(page, 'price moved');
  await page.goBack();
  await seeNo(sheet);
  await button(page, /menu/i).tap();
  await see(dialog(page, 'Menu'));
  await page.goBack();
  await seeNo(dialog(page, 'Menu'));
  expect(page.url()).toContain(market.id);
  await page.goBack();
  await see(page.locator('h1'), 'Your Portfolio');
});
