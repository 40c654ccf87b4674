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
  useApp,
} from './harness.ts';
import { button, newDevice, title, whenControlled } from './offline-scenes.ts';

const { hunch, visit } = useApp({}, 'whole');
const IPHONE = {
  viewport: PHONE,
  userAgent:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1',
};

interface Picture {
  src: string;
  sizes: string;
}

const offer = (page: Page) => button(page.getByRole('contentinfo'), 'Install Hunch');

test('Chromium finds the app installable, and every picture has its stated size', async () => {
  const page = await (await newDevice(hunch, 'whole')).start('/');
  await whenControlled(page);
  const browser = await page.context().newCDPSession(page);
  expect(await browser.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  const { errors, data } = await browser.send('Page.getAppManifest');
  expect(errors).toEqual([]);

  const { icons, screenshots, shortcuts } = JSON.parse(data!) as {
    icons: Picture[];
    screenshots: Picture[];
    shortcuts: { icons: Picture[] }[];
  };
  const touchIcon = await page.locator('link[rel="apple-touch-icon"]').getAttribute('href');
  const pictures = [
    { src: touchIcon!, sizes: '180x180' },
    ...icons,
    ...screenshots,
    ...shortcuts.flatMap((shortcut) => shortcut.icons),
  ];
  for (const { src, sizes } of pictures) {
    const actual = await page.evaluate(async (url) => {
      const { width, height } = await createImageBitmap(await (await fetch(url)).blob());
      return `${width}x${height}`;
    }, src);
    expect(actual, src).toBe(sizes);
  }
});

test("the offer shows once the browser has one, and opens the browser's prompt", async () => {
  const page = await visit('/how-it-works');
  await see(title(page));
  expect(await offer(page).count()).toBe(0);

  // A private window never fires the event itself.
  const isHeldBack = await page.evaluate(() => {
    const prompt = () => Promise.resolve((document.title = 'Prompted'));
    const event = new Event('beforeinstallprompt', { cancelable: true });
    return !dispatchEvent(Object.assign(event, { prompt }));
  });
  expect(isHeldBack).toBe(true);
  await offer(page).scrollIntoViewIfNeeded();
  await checkAtEveryWidth(page, 'install offer');
  await offer(page).click();
  await seeNo(offer(page));
  expect(await page.title()).toBe('Prompted');
});

test("an iPhone gets instructions, but not inside Phantom's browser", async () => {
  const page = await visit('/how-it-works', IPHONE);
  await button(page, 'Menu').click();
  await button(page.getByRole('dialog', { name: 'Menu' }), 'Install Hunch').click();
  const steps = page.getByRole('dialog', { name: 'Add Hunch to your Home Screen' });
  await see(steps, /Tap Share[^]*Choose Add to Home Screen/);
  await checkAtEveryWidth(page, 'install on iOS');
  await button(steps, 'Got it').click();
  await see(offer(page));

  await page.addInitScript(() =>
    Object.assign(window, { phantom: { solana: { isPhantom: true } } }),
  );
  await page.reload();
  await see(title(page));
  expect(await offer(page).count()).toBe(0);
});

test('the installed app has its own way back, and keeps clear of the safe areas', async () => {
  const [trader, market] = await Promise.all([hunch.signUp(), hunch.openMarket()]);
  const page = await visit(`/market/${market.id}`, {
    ...IPHONE,
    as: trader,
    async prepare(page) {
      await page.addInitScript(() => Object.assign(navigator, { standalone: true }));
      const browser = await page.context().newCDPSession(page);
      await browser.send('Emulation.setSafeAreaInsetsOverride', {
        insets: { top: 47, bottom: 34 },
      });
    },
  });
  const back = button(page.getByRole('banner'), 'Back');
  const buy = button(page, /^Buy Yes/);
  await see(buy);
  expect(await offer(page).count()).toBe(0);
  expect((await page.getByText('Practice money.').boundingBox())!.y).toBeGreaterThanOrEqual(47);
  const { y, height } = (await buy.boundingBox())!;
  expect(y + height).toBeLessThanOrEqual(PHONE.height - 34);
  await page.evaluate(() => scrollTo(0, 300));
  expect((await back.boundingBox())!.y).toBeGreaterThanOrEqual(47);
  await checkScreen(page, 'installed');
  await resize(page, NARROW);
  await expectNoSidewaysScroll(page);

  // With nothing behind it, it leads home.
  await back.click();
  await see(title(page), 'Trending Betting Markets');
  await seeNo(back);
  await page.getByRole('link', { name: 'Watchlist' }).click();
  await page.getByRole('link', { name: 'Portfolio' }).click();
  await back.click();
  await page.waitForURL('/watchlist');
});
