import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, expect, inject, test } from 'vitest';
import { checkAtEveryWidth, see, seeNo, toastOf, useApp, usd } from './harness.ts';
import { button, title, whenControlled, whenSaved } from './offline-scenes.ts';

const webRoot = mkdtempSync(join(tmpdir(), 'hunch-release-'));
cpSync(inject('webRoot'), webRoot, { recursive: true });
afterAll(() => rmSync(webRoot, { recursive: true }));
const { hunch, visit } = useApp({ webRoot });
let latest = 0;

/** Serves the same app with a new name for every script, as a release that changed them all. */
async function release(): Promise<string> {
  const mark = `.r${++latest}.js`;
  const renamed = (text: string) => text.replace(/(-[\w-]{8})(\.r\d+)?\.js\b/g, `$1${mark}`);
  const scripts = readdirSync(join(webRoot, 'assets')).filter((name) => name.endsWith('.js'));
  for (const file of ['index.html', 'sw.js', ...scripts.map((name) => `assets/${name}`)]) {
    const text = renamed(readFileSync(join(webRoot, file), 'utf8'));
    rmSync(join(webRoot, file));
    const revised = text.replaceAll('"revision":"', `"revision":"${latest}`);
    writeFileSync(join(webRoot, renamed(file)), revised);
  }
  await hunch.restart();
  return mark;
}

const offer = (page: Page) => page.getByText('A new version is ready.');
const scriptOf = (page: Page) => page.locator('script[type="module"]').getAttribute('src');
const comeBackTo = (page: Page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

/** The app looks for a release whenever the trader returns to it while online. */
async function returnUntil(page: Page, isFound: () => Promise<boolean>) {
  const look = () => comeBackTo(page).then(isFound);
  await expect.poll(look, { interval: 500, timeout: 60_000 }).toBe(true);
}

test('a release is offered, not in the middle of a bet, and reloads only the tab that asks', async () => {
  const [trader] = await Promise.all([hunch.signUp({ cash: usd(50) }), hunch.openMarket()]);
  const betting = await visit('/', { as: trader, serviceWorkers: 'allow' });
  await whenControlled(betting);
  const old = await scriptOf(betting);
  await button(betting, /^Bet Yes/).click();
  const bet = button(betting.getByRole('dialog'), 'Bet $10 on Yes');
  await see(bet);
  const reading = await betting.context().newPage();
  await reading.goto('/how-it-works');
  await see(title(reading));

  const mark = await release();
  await returnUntil(reading, () => offer(reading).isVisible());
  await checkAtEveryWidth(reading, 'update offer');
  expect(await scriptOf(reading)).toBe(old);
  await button(reading, 'Reload').click();
  await expect.poll(() => scriptOf(reading)).toContain(mark);

  expect(await offer(betting).count()).toBe(0);
  await bet.click();
  await see(toastOf(betting), 'Bet placed');
  await see(offer(betting));
  expect(await scriptOf(betting)).toBe(old);
  await button(betting, 'Reload').click();
  await expect.poll(() => scriptOf(betting)).toContain(mark);
  await see(title(betting));
  expect(await offer(betting).count()).toBe(0);
});

test('an old tab that misses a chunk reloads by itself, once its order is answered', async () => {
  const [trader, market] = await Promise.all([hunch.signUp({ cash: usd(50) }), hunch.openMarket()]);
  const page = await visit(`/market/${market.id}`, { as: trader });
  await see(page.getByRole('region', { name: 'Prices' }).locator('figure > div > svg'));
  const old = await scriptOf(page);
  await page.getByRole('textbox', { name: 'Amount' }).fill('5');
  await whenSaved(page, 'markets');
  const sent = new Promise<() => Promise<void>>((held) => {
    void page.route('**/api/orders', (route) => held(() => route.continue()));
  });
  await button(page, 'Buy Yes $5').click();
  const letThrough = await sent;

  const mark = await release();
  const compared = page.waitForResponse('**/index.html?latest');
  await page.getByRole('contentinfo').getByRole('link', { name: 'How it works' }).click();
  await compared;
  await see(title(page), 'Something went wrong');
  expect(await scriptOf(page)).toBe(old);

  await letThrough();
  await see(title(page), /How .* works/i);
  expect(await scriptOf(page)).toContain(mark);
  expect(await trader.cash()).toBe(usd(45));
});

test('with no service worker a release is still offered, and can be put off', async () => {
  const page = await visit('/');
  await see(title(page));
  await whenSaved(page, 'markets');
  await release();
  await returnUntil(page, () => offer(page).isVisible());
  await button(page, 'Not now').click();
  await seeNo(offer(page));
});

test('a page that loaded past the worker comes under it, and is offered no release', async () => {
  const page = await visit('/how-it-works', { serviceWorkers: 'allow' });
  await whenControlled(page);

  const devTools = await page.context().newCDPSession(page);
  await Promise.all([
    page.waitForEvent('load'),
    devTools.send('Page.reload', { ignoreCache: true }),
  ]);
  await whenControlled(page);
  expect(await offer(page).count()).toBe(0);
});
