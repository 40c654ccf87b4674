import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  checkAtEveryWidth,
  checkScreen,
  expectNoSidewaysScroll,
  NARROW,
  PHONE,
  resize,
  see,
  seeNo,
  tryAgain,
  usd,
  useApp,
} from './harness.ts';

const SOCIAL_URL = 'https://social.example/hunch';
const ONRAMP_URL = 'https://onramp.example/usdc';

const { hunch, visit } = useApp({
  env: { HUNCH_SOCIAL_URL: SOCIAL_URL, HUNCH_ONRAMP_URL: ONRAMP_URL },
});

const title = (page: Page) => page.getByRole('heading', { level: 1 });
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name });

test('home says when the session or the markets cannot be read', async () => {
  const page = await visit('/', {
    as: await hunch.signUp(),
    prepare: async (page) => {
      await page.route('**/api/auth/user', (route) => route.fulfill({ status: 502 }));
      await page.route('**/api/trending*', (route) => route.fulfill({ status: 502 }));
    },
  });
  await see(title(page), 'Unable to reach Hunch');
  expect(await button(page, 'Sign Up').count()).toBe(0);

  await tryAgain(page, '**/api/auth/user');
  await see(page.getByRole('alert'), 'Unable to load markets');
  await checkScreen(page, 'home failed');
});

test('the landing page shows live markets, and its ways onward work', async () => {
  const [market] = await Promise.all([
    hunch.openMarket({ title: 'W'.repeat(200), category: 'crypto' }),
    hunch.openMarket({ title: 'Up or down?', outcomes: [{ name: 'Up' }, { name: 'Down' }] }),
  ]);
  const page = await visit('/');
  const featured = page.getByRole('region', { name: 'Featured market' });
  await see(featured, '50%');
  await see(page.getByRole('article'), 'Up or down?');
  await see(page.getByRole('banner'), /Sign In\s+Sign Up/);
  await see(page.getByRole('complementary'), 'Practice money');
  await see(page.locator('html.dark'));
  await (await hunch.operator()).buy(market, { amount: '100' });
  await see(featured, /53%[^]*\+3\.3¢/);
  const hrefOf = (name: string) => page.getByRole('link', { name }).getAttribute('href');
  expect(await hrefOf('Buy USDC by card or bank transfer')).toBe(ONRAMP_URL);
  expect(await hrefOf('Follow Hunch')).toBe(SOCIAL_URL);
  await checkAtEveryWidth(page, 'landing');

  await button(page, 'Get Started').click();
  await page.getByRole('dialog', { name: 'Create Your Account' }).getByLabel('Close').click();
  await page.getByRole('link', { name: 'Crypto 1 open market' }).click();
  await see(title(page), 'Crypto');
  await see(page.getByRole('article'), market.title);
});

test('every link of the footer leads to a real page, and a wrong address to the 404', async () => {
  const page = await visit('/no/such/page');
  await see(title(page), '404 Page Not Found');
  await page.keyboard.press('Tab');
  await see(page.locator(':focus'), 'Skip to content');
  await page.keyboard.press('Enter');
  await see(page.locator('main:focus'));
  await checkAtEveryWidth(page, '404');

  const categories = ['Politics', 'Sports', 'Crypto', 'Entertainment', 'Technology', 'Economics'];
  const headings = [
    ...categories,
    'Have a hunch?',
    'How it works',
    'Reserves',
    'Leaderboard',
    'Rewards',
    /accura/i,
    'All Markets',
    'All Markets',
    'All Markets',
    'Create a market',
    /API/,
    'Terms',
    'Privacy',
    'Risks',
  ];
  const links = await page.getByRole('contentinfo').getByRole('navigation').getByRole('link').all();
  expect(links).toHaveLength(headings.length);
  for (const [index, link] of links.entries()) {
    const href = await link.getAttribute('href');
    await link.press('Enter');
    await page.waitForURL(href!);
    await see(title(page), headings[index]);
  }
  await checkAtEveryWidth(page, 'risks');
});

test('How it works fits every width, as a page and as a dialog', async () => {
  const page = await visit('/how-it-works');
  await see(page.getByRole('link', { name: 'Start Trading' }));
  await checkAtEveryWidth(page, 'how it works');

  await button(page, 'How it works').click();
  const dialog = page.getByRole('dialog', { name: 'How it works' });
  await see(dialog, /Step 1 of 3\s+Pick a market/);
  await checkAtEveryWidth(page, 'how it works dialog');
});

test("a trader's top bar fits every width, and both menus lead on", async () => {
  const trader = await hunch.signUp({
    cash: usd(999_999),
    email: `${'long'.repeat(15)}@example.com`,
  });
  const page = await visit('/no/such/page', { as: trader });
  const bar = page.getByRole('banner');
  await see(bar.getByRole('link', { name: 'Cash $999,999.00' }));
  await button(page, 'Connect Wallet').click();
  await button(page, 'Use a practice wallet').click();
  await see(page.getByRole('dialog'), 'Proven');
  await page.getByRole('dialog').getByLabel('Close').click();
  await see(bar.getByRole('group', { name: 'Wallet balance' }), '0.00 USDC');
  await button(page, 'Switch to light mode').click();
  await see(page.locator('html.light'));
  await button(page, /^Account/).click();
  await see(
    page.getByRole('menu'),
    /Portfolio\s+Watchlist\s+Following\s+Create a market\s+Leaderboard\s+Rewards\s+Reserves\s+Settings\s+Sign Out/,
  );
  await checkScreen(page, 'account menu');
  await page.keyboard.press('Escape');

  for (const width of [1280, 1024, 1023, 768, 767, 480, 360, 320]) {
    await resize(page, { width, height: 700 });
    await expectNoSidewaysScroll(page);
    expect((await bar.boundingBox())!.height, `one row at ${width} px`).toBeLessThan(70);
    if (width >= 768)
      expect((await bar.getByRole('search').boundingBox())!.width).toBeGreaterThan(160);
  }

  await resize(page, PHONE);
  const menu = page.getByRole('dialog', { name: 'Menu' });
  await button(page, 'Menu').click();
  await see(menu, /Account[^]*Navigation[^]*Wallet & Balance/);
  await checkScreen(page, 'mobile menu');
  await resize(page, NARROW);
  await expectNoSidewaysScroll(page);
  await menu.getByRole('link', { name: 'Settings' }).click();
  await see(title(page), 'Settings');
  await seeNo(menu);

  await button(page, 'Menu').click();
  await menu.getByRole('button', { name: 'How it works' }).click();
  await page.getByRole('dialog', { name: 'How it works' }).getByLabel('Close').click();
  await button(page, 'Menu').click();
  await menu.getByRole('button', { name: 'Sign Out' }).click();
  await see(bar, /Sign In\s+Sign Up/);
  expect((await bar.boundingBox())!.height).toBeLessThan(70);
});

test('a notice shows while live updates are down', async () => {
  let isDown = true;
  const page = await visit('/how-it-works', {
    prepare: (page) =>
      page.routeWebSocket('**/ws', (socket) =>
        isDown ? socket.close() : socket.connectToServer(),
      ),
  });
  const notice = page.getByText('Live prices paused');
  await see(notice);
  isDown = false;
  await seeNo(notice);
});
