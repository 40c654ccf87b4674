import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { usePushService } from '../../api/testing/push-service.ts';
import {
  checkAtEveryWidth,
  checkScreen,
  PHONE,
  see,
  seeNo,
  toastOf,
  usd,
  useApp,
} from './harness.ts';
import { button, dialog, field, radio, region } from './market-scenes.ts';
import { allStorage, whenControlled } from './offline-scenes.ts';
import { deliver, shownNotifications, subscribeAs, tapNotification } from './push-scenes.ts';

const { fetchPush, newDevice } = usePushService();
const { hunch, visit } = useApp({ fetchPush }, 'whole');

const notices = (page: Page) => page.getByRole('list', { name: 'Notices' }).getByRole('link');
const toggle = (page: Page, name: string) => page.getByRole('switch', { name });

test('a stop set on a phone sells with the page closed, and its push leads back to the market', async () => {
  const [market, ann, bob] = await Promise.all([
    hunch.openMarket(),
    hunch.signUp({ cash: usd(200) }),
    hunch.signUp({ cash: usd(1_000) }),
  ]);
  await ann.buy(market, { amount: 100 });
  const device = newDevice((await ann.call('GET /api/push/key')).publicKey);
  const path = `/market/${market.id}`;
  const first = await visit(`${path}?side=sell`, {
    as: ann,
    viewport: PHONE,
    serviceWorkers: 'allow',
    permissions: ['notifications'],
    prepare: (page) => subscribeAs(page, device),
  });

  await button(first, 'Set a stop-loss or take-profit').click();
  const sheet = dialog(first, 'Set a stop');
  await see(sheet, /A fill is not guaranteed.*for 1 minute/);
  await field(sheet, 'Sell if the price falls to').fill('60');
  await see(sheet, 'The price is already 53.3¢');
  await field(sheet, 'Sell if the price falls to').fill('45¢');
  await see(sheet, /193\.52 shares bring about\s+\$83\.\d\d/);
  await seeNo(sheet.getByText('It may sell only part'));
  await field(sheet, 'Worst price').fill('43');
  await see(sheet, 'the pool would buy about 117.12 of these 193.52 shares');
  await checkScreen(first, 'stop sheet');
  await button(sheet, 'Lower the worst price to 41.7¢').click();
  await seeNo(sheet.getByText('It may sell only part'));
  await field(sheet, 'Worst price').fill('40');
  await button(sheet, 'Set stop-loss at 45¢').click();
  await see(toastOf(first), 'Stop-loss set at 45¢');
  await button(dialog(first, 'Trade'), 'Close').click();
  await region(first, 'Open Orders').scrollIntoViewIfNeeded();
  await see(
    region(first, 'Open Orders'),
    /Stop-loss\s+Yes\s+at 45¢\s+193.52 shares · worst price 40¢/,
  );
  await checkScreen(first, 'market with a stop');

  await first.goto('/notices');
  await whenControlled(first);
  await button(first, 'Turn on').click();
  await seeNo(first.getByText('Get notices on this device'));
  await expect.poll(() => ann.call('GET /api/notices/unread')).toEqual({ count: 0 });
  const page = await first.context().newPage();
  await first.close();

  await bob.buy(market, { amount: 1_000, position: 'no', limitPrice: '0.555', timeInForce: 'ioc' });
  hunch.advanceClock(60_000);
  const message = await device.heard();
  await deliver(page, hunch.url, message);
  const body = expect.stringMatching(/^Sold 193\.52 Yes at 42\.9¢ for \$82\.9\d\.\nWill it rain/);
  await expect.poll(() => shownNotifications(page)).toEqual([{ title: 'Stop-loss sold', body }]);

  await page.goto('/portfolio?tab=transactions');
  await see(page.getByRole('list', { name: 'Transactions' }).getByRole('listitem'), /\+\$82\.9/);
  await see(page.getByRole('link', { name: 'Notices 1 unread' }));
  await tapNotification(page);
  await page.waitForURL(path);
  await expect.poll(() => ann.call('GET /api/notices/unread')).toEqual({ count: 0 });

  // The first tab has already saved an inbox, without this notice.
  await expect.poll(() => allStorage(page)).toContain('Stop-loss sold');
  await page.context().setOffline(true);
  await page.goto('/notices');
  await see(notices(page), 'Stop-loss sold');
  await page.context().setOffline(false);

  await deliver(page, hunch.url, message);
  await expect.poll(() => shownNotifications(page)).toHaveLength(1);
  await button(page, 'Menu').click();
  await button(page, 'Sign Out').click();
  await expect.poll(() => shownNotifications(page)).toEqual([]);
  const subscription = async () =>
    (await navigator.serviceWorker.ready).pushManager.getSubscription();
  expect(await page.evaluate(subscription)).toBeNull();
});

test('an alert reaches an open inbox, and stops and kinds are managed from their lists', async () => {
  const [market, ann] = await Promise.all([hunch.openMarket(), hunch.signUp({ cash: usd(500) })]);
  await ann.buy(market, { shares: 20 });
  const page = await visit(`/market/${market.id}`, { as: ann, viewport: PHONE });

  await button(page, 'Price alert').click();
  await button(dialog(page, 'Price alert'), '+10¢').click();
  await checkScreen(page, 'alert sheet');
  await button(page, 'Set alert').click();
  await see(toastOf(page), 'You will hear when Yes rises to 60¢');

  await page.goto('/portfolio');
  await button(page, /^Will it rain/).click();
  await button(page, /^Set a stop:/).click();
  await radio(page, 'Take-profit').check();
  await field(page, 'Sell if the price rises to').fill('90');
  await field(page, 'Shares').fill('5');
  await button(page, 'Set take-profit at 90¢').click();
  await seeNo(dialog(page, 'Set a stop'));
  await button(page, /^Set a stop:/).click();
  await see(page.getByRole('list', { name: 'Already set' }), /Take-profit at 90¢.*5\.00 shares/s);
  await see(page.locator(':focus'), /^Yes\s+20\.00 shares at/);
  await button(dialog(page, 'Set a stop'), 'Close').click();
  await page.getByRole('tab', { name: 'Open Orders' }).click();
  const stops = page.getByRole('list', { name: 'Stops' });
  await see(stops, /Take-profit.*90¢.*87\.9¢.*5\.00/s);
  await stops.scrollIntoViewIfNeeded();
  await checkScreen(page, 'portfolio stops');
  await button(page, 'Cancel take-profit at 90¢').click();
  await seeNo(stops);

  await page.getByRole('link', { name: /^Notices/ }).click();
  await see(page.getByText('Price alerts waiting (1)'));
  await ann.buy(market, { amount: 400 });
  await see(notices(page), /New:\s+Yes rose to 60¢/);
  await seeNo(page.getByText('Price alerts waiting'));
  await expect.poll(() => ann.call('GET /api/notices/unread')).toEqual({ count: 0 });
  await checkAtEveryWidth(page, 'inbox');

  await page.addInitScript(() => {
    Reflect.deleteProperty(window, 'PushManager');
    Object.defineProperty(navigator, 'userAgent', { value: 'iPhone' });
  });
  await page.goto('/settings/notices');
  await see(toggle(page, 'Push notifications'), 'add Hunch to the Home Screen');
  await toggle(page, 'Deposits').click();
  await expect.poll(() => ann.call('GET /api/notices/kinds')).toEqual({ off: ['deposit'] });
  expect(await toggle(page, 'Security').isDisabled()).toBe(true);
  await checkScreen(page, 'notice settings');
});
