import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { PASSWORD, see, useApp, usd, type Trader } from './harness.ts';
import {
  allStorage,
  banner,
  button,
  goOffline,
  outage,
  title,
  whenControlled,
  whenSaved,
  whenScreenSaved,
} from './offline-scenes.ts';

const { hunch, visit } = useApp();
const CASH = '4,321.09';

/** A trader whose portfolio is on screen and in storage. */
async function traderWithSavedData() {
  const trader = await hunch.signUp({ cash: usd('4321.09') });
  const page = await visit('/portfolio', { as: trader, serviceWorkers: 'allow' });
  await whenControlled(page);
  await whenSaved(page, '"portfolio"', '"transactions"');
  await whenScreenSaved(page, CASH);
  expect(await tracesOf(trader, page)).toHaveLength(4);
  return { trader, page };
}

async function tracesOf({ user }: Trader, page: Page) {
  const storage = await allStorage(page);
  return [user.id, user.email, '4321.09', CASH].filter((text) => storage.includes(text));
}

/** Collects every moment, in pages opened from now on, at which the trader's data is drawn. */
async function watchScreensFor({ user }: Trader, page: Page) {
  const sightings: string[] = [];
  await page.context().exposeFunction('sighted', (text: string) => sightings.push(text));
  await page.context().addInitScript(
    (texts) => {
      const { sighted } = window as unknown as { sighted: (text: string) => void };
      new MutationObserver(() => {
        if (document.getElementById('saved-screen')) sighted('a saved screen');
        const drawn = document.getElementById('root')?.innerHTML ?? '';
        for (const text of texts) if (drawn.includes(text)) sighted(text);
      }).observe(document, { childList: true, subtree: true, characterData: true });
    },
    [user.email, CASH],
  );
  return sightings;
}

async function signOut(page: Page) {
  await button(page, /^Account/).click();
  await page.getByRole('menuitem', { name: 'Sign Out' }).click();
}

const statusOf = async (trader: Trader) => (await trader.fetch('/api/auth/user')).status;

test('a tab closed right after signing out leaves nothing for the next account', async () => {
  const [{ trader, page: first }, next] = await Promise.all([
    traderWithSavedData(),
    hunch.signUp(),
  ]);
  const sightings = await watchScreensFor(trader, first);
  await signOut(first);
  await first.close();

  const page = await first.context().newPage();
  const comeBack = await goOffline(hunch, page);
  await page.goto('/');
  await see(button(page, 'Get Started'));
  expect(await tracesOf(trader, page)).toEqual([]);

  await comeBack();
  await page.goto('/portfolio');
  await page.getByLabel('Email').fill(next.user.email);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByLabel('Password').press('Enter');
  await see(page.getByRole('link', { name: 'Cash $0.00' }));
  await whenSaved(page, `${next.user.id}","transactions"`);
  expect(await tracesOf(trader, page)).toEqual([]);
  expect(sightings).toEqual([]);
});

test('signing out offline reaches every tab, and the server before any other call', async () => {
  const { trader, page } = await traderWithSavedData();
  const context = page.context();
  const other = await context.newPage();
  await other.goto('/portfolio');
  await see(other.getByRole('main'), CASH);

  const comeBack = await goOffline(hunch, page);
  await see(banner(page));
  await signOut(page);
  for (const tab of [page, other]) await see(button(tab, 'Get Started'));
  expect(await tracesOf(trader, page)).toEqual([]);

  const sightings = await watchScreensFor(trader, page);
  for (const tab of [page, other]) await tab.close();
  await comeBack();
  expect(await statusOf(trader)).toBe(200);
  const later = await context.newPage();
  const calls: string[] = [];
  later.on('request', (request) => calls.push(new URL(request.url()).pathname));
  later.on('websocket', () => calls.push('/api, by socket'));
  const asked = later.waitForResponse('**/api/auth/user');
  await later.goto('/');
  expect((await asked).status()).toBe(401);
  await see(button(later, 'Get Started'));
  expect(calls.find((path) => path.startsWith('/api'))).toBe('/api/auth/logout');
  expect(await statusOf(trader)).toBe(401);
  expect(sightings).toEqual([]);
});

test('the worker leaves the login and logout addresses to the server', async () => {
  const { trader, page } = await traderWithSavedData();
  const sightings = await watchScreensFor(trader, page);
  await page.goto('/api/logout');
  await see(button(page, 'Get Started'));
  expect(await statusOf(trader)).toBe(401);
  expect(await tracesOf(trader, page)).toEqual([]);

  await page.goto('/api/login');
  await see(page.getByRole('dialog', { name: 'Welcome Back' }));
  expect(sightings).toEqual([]);
});

test('a session that ended while away is kept offline, and wiped at the real 401', async () => {
  const { trader, page } = await traderWithSavedData();
  await page.goto('about:blank');
  await trader.via(hunch).call('POST /api/auth/logout');
  const endOutage = await outage(hunch);
  await page.goto('/portfolio');
  await see(banner(page));
  await see(title(page), 'Your Portfolio');

  await endOutage();
  await see(page.getByRole('dialog', { name: 'Welcome Back' }));
  expect(await tracesOf(trader, page)).toEqual([]);
});
