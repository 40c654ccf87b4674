import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import type { MarketView } from '#shared/views';
import {
  checkAtEveryWidth,
  checkScreen,
  DESKTOP,
  expectNoSidewaysScroll,
  NARROW,
  PHONE,
  resize,
  see,
  seeNo,
  usd,
  useApp,
  type Trader,
} from './harness.ts';

const { hunch, visit } = useApp();

const DAY_MS = 86_400_000;
const MARKUP = '<img src=x onerror=alert(1)> & "quotes"';

const card = (page: Page, title: string) => page.getByRole('article').filter({ hasText: title });
const titles = (page: Page) => page.getByRole('article').getByRole('heading').allInnerTexts();
const searchBox = (page: Page) => page.getByRole('searchbox', { name: 'Search markets' });
const chip = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Categories' }).getByRole('link', { name });
const priced = (prices: Record<string, number>) =>
  Object.entries(prices).map(([name, probability]) => ({ name, probability }));

let trader: Trader;
let bridge: MarketView;

beforeAll(async () => {
  trader = await hunch.signUp({ cash: usd(1000) });
  bridge = await hunch.openMarket({
    title: 'Will the bridge open?',
    outcomes: priced({ NO: 0.38, YES: 0.62 }),
    endDate: hunch.timeIn(3.5 * DAY_MS),
  });
  await Promise.all([
    hunch.openMarket({
      title: 'Will the hosts win?',
      category: 'sports',
      outcomes: priced({ YES: 0.7, NO: 0.3 }),
    }),
    hunch.openMarket({
      title: 'Ether up or down?',
      category: 'crypto',
      outcomes: priced({ Up: 0.45, Down: 0.55 }),
    }),
    hunch.openMarket({
      title: 'Which city gets the fair?',
      category: 'politics',
      outcomes: priced({ Oslo: 0.05, Zürich: 0.4, Lima: 0.1, Accra: 0.25, Pune: 0.16, Riga: 0.04 }),
    }),
    hunch.openMarket({ title: MARKUP }),
    hunch.openMarket({
      title: 'W'.repeat(200),
      outcomes: priced({ ['M'.repeat(100)]: 0.6, B: 0.4 }),
    }),
    hunch.openMarket({
      title: 'A long question. '.repeat(12).slice(0, 200),
      outcomes: Array.from({ length: 50 }, (_, index) => ({ name: `${index}${'x'.repeat(95)}` })),
    }),
  ]);
});

test('each kind of card fits every width, and an option opens its bet', async () => {
  const page = await visit('/', { as: trader });
  await see(page.getByRole('region', { name: 'Economics' }), /^Economics\s+4 markets/);
  await see(card(page, 'hosts'));
  await see(card(page, 'Ether'));
  await see(card(page, 'fair'));
  await see(card(page, 'A long question'));
  expect(await titles(page)).toContain(MARKUP);
  await checkAtEveryWidth(page, 'home');

  await page.getByRole('button', { name: /^Bet No 75%: Accra/ }).click();
  await see(page.getByRole('dialog', { name: 'Place USDC Bet' }), 'No · Accra');
});

test('a card follows trades and the result without a reload, and holds still', async () => {
  const [tunnel, canal] = await Promise.all([
    hunch.openMarket({ title: 'Live: will the tunnel open?', category: 'technology' }),
    hunch.openMarket({ title: 'Live: will the canal open?', category: 'technology' }),
  ]);
  const page = await visit('/markets?q=live');
  const yes = card(page, 'tunnel').getByRole('button', { name: /^Bet Yes/ });
  await see(card(page, 'tunnel'), /50%\s+chance/);
  await page.evaluate(() => document.fonts.ready);
  const place = async () => {
    const [button, around] = await Promise.all([
      yes.boundingBox(),
      card(page, 'tunnel').boundingBox(),
    ]);
    return { ...button, x: button!.x - around!.x, y: button!.y - around!.y };
  };
  const before = await place();

  await trader.buy(tunnel, { amount: '100' });
  await see(card(page, 'tunnel'), /53%\s+chance\s+\+3\.3¢ in 24h\s+Bet Yes\s+Bet No\s+\$100 Vol\./);
  expect(await place()).toEqual(before);

  await hunch.resolve(tunnel, { outcome: 'NO' });
  await hunch.resolve(canal, { void: true });
  await see(card(page, 'tunnel'), /Resolved\s+No/);
  await see(card(page, 'canal'), /Resolved\s+Void/);
  expect(await page.getByRole('button', { name: /^Bet / }).count()).toBe(0);
  await checkScreen(page, 'resolved cards');
});

test('search follows the typing, lives in the address, and is one step of history', async () => {
  const page = await visit('/', { as: trader });
  await see(card(page, 'bridge'));
  await page.keyboard.press('/');
  await page.keyboard.type('zu');
  await page.waitForURL('/markets?q=zu');
  await page.keyboard.type('RICH');
  await page.waitForURL('/markets?q=zuRICH');
  await see(page.getByRole('main'), /Results for "zuRICH"\s+1 market\s/);
  expect(await titles(page)).toEqual(['Which city gets the fair?']);

  await page.goBack();
  await see(page.getByRole('heading', { name: 'Trending Betting Markets' }));
  expect(await searchBox(page).inputValue()).toBe('');
  await page.goForward();
  await expect.poll(() => searchBox(page).inputValue()).toBe('zuRICH');

  await searchBox(page).fill('<b>nothing</b> & 100%');
  await see(page.getByText('No markets found for "<b>nothing</b> & 100%"'));
  await checkAtEveryWidth(page, 'search without results');
  await page.getByRole('button', { name: 'Clear search' }).click();
  await page.waitForURL('/');

  await searchBox(page).blur();
  await resize(page, NARROW);
  await seeNo(searchBox(page));
  const toggle = page.getByRole('button', { name: 'Search', exact: true });
  await toggle.click();
  await page.keyboard.insertText('w'.repeat(200));
  await see(page.getByRole('main'), /Results for "w+"\s+1 market\s/);
  await expectNoSidewaysScroll(page);
  await toggle.click();
  await page.waitForURL('/');
  await seeNo(searchBox(page));
});

test('the bookmark button makes a watchlist', async () => {
  const page = await visit('/watchlist', { as: trader, viewport: PHONE });
  const tab = (name: string) =>
    page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name });
  const bookmark = (pressed: boolean) =>
    page.getByRole('button', { name: `Bookmark: ${bridge.title}`, pressed });
  await see(page.getByText('Your watchlist is empty'));
  await tab('Trending').click();

  await bookmark(false).click();
  await expect.poll(() => trader.call('GET /api/watchlist')).toMatchObject([{ id: bridge.id }]);

  await tab('Watchlist').click();
  await expect.poll(() => titles(page)).toEqual([bridge.title]);
  await checkAtEveryWidth(page, 'watchlist');
  await bookmark(true).click();
  await see(page.getByText('Your watchlist is empty'));
});

test('a visitor browses a category, sorts it, pages through it and comes back to the same place', async () => {
  const open = (title: string, days = 30) =>
    hunch.openMarket({
      title,
      category: 'entertainment',
      liquidity: '10',
      endDate: hunch.timeIn(days * DAY_MS),
    });
  const [busiest] = await Promise.all([
    open('Busiest'),
    open('Soonest', 1),
    ...Array.from({ length: 23 }, (_, index) => open(`Film ${index}`)),
  ]);
  hunch.advanceClock(1_000);
  await open('Newest');
  await trader.buy(busiest, { amount: '5' });

  const page = await visit('/markets', { viewport: DESKTOP });
  await see(page.getByRole('heading', { name: 'All Markets' }));
  await chip(page, 'Technology').click();
  await see(page.getByText('No open markets here yet'));
  await checkAtEveryWidth(page, 'empty category');
  await chip(page, 'Entertainment').click();
  await see(page.getByRole('main'), /Entertainment\s+24\+ markets/);
  const firstBy = {
    New: 'Newest',
    Volume: 'Busiest',
    'Ending soon': 'Soonest',
    Trending: 'Busiest',
  };
  for (const [name, first] of Object.entries(firstBy)) {
    await page.getByRole('radio', { name }).click();
    await expect.poll(async () => (await titles(page))[0]).toBe(first);
  }

  await page.route('**/api/markets?*cursor=*', (route) => route.abort(), { times: 1 });
  await page.getByRole('button', { name: 'Show more' }).click();
  await page.getByRole('button', { name: 'Try again' }).click();
  await see(page.getByRole('main'), /Entertainment\s+26 markets/);
  expect(new Set(await titles(page)).size).toBe(26);

  const scrolled = () => page.evaluate(() => scrollY);
  const last = page.getByRole('article').last().getByRole('link');
  const title = await last.innerText();
  await last.focus();
  const place = await scrolled();
  expect(place).toBeGreaterThan(0);
  await last.press('Enter');
  await see(page.getByRole('heading', { level: 1, name: title }));
  expect(await scrolled()).toBe(0);
  await page.goBack();
  await expect.poll(scrolled).toBe(place);
});
