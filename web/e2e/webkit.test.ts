import { describe, expect, inject, test } from 'vitest';
import { PASSWORD, useHunch, usd } from '../../api/testing/hunch.ts';
import { Trader } from '../../api/testing/trader.ts';
import { hasWebKit, WEBKIT_MISSING } from '../../scripts/lib/webkit.js';
import { WAIT_MS } from './screens.ts';
import { openWebKit } from './webkit.ts';

const isSkipped = !process.env.HUNCH_TEST_WEBKIT && !hasWebKit();
if (isSkipped) console.warn(`Skipping the journey in WebKit. ${WEBKIT_MISSING}`);

const DIALOG = '//*[@role="dialog"]';
const EMAIL = 'webkit@example.com';
const QUESTION = 'Will the lighthouse be painted?';

describe.skipIf(isSkipped)('in WebKit', () => {
  const hunch = useHunch({ webRoot: inject('webRoot') });

  test('a trader signs up, bets, goes offline and reads', async () => {
    const market = await hunch.openMarket({ title: QUESTION });
    const page = await openWebKit(hunch.url);
    const until = (isSo: () => unknown) =>
      expect.poll(() => page.evaluate(isSo), { timeout: WAIT_MS, interval: 200 }).toBeTruthy();

    await page.goto('/');
    await page.click('//button[contains(., "Get Started")]');
    await page.type(`${DIALOG}//input[@name="email"]`, EMAIL);
    await page.type(`${DIALOG}//input[@name="password"]`, PASSWORD);
    await page.click(`${DIALOG}//button[@type="submit"]`);
    await page.see('Trending Betting Markets');
    const trader = new Trader(hunch);
    trader.user = await trader.call('POST /api/auth/login', { email: EMAIL, password: PASSWORD });
    await trader.deposit(usd(50));
    await page.see(/Cash\s+\$50\.00/);

    await page.click('//button[starts-with(@aria-label, "Bet Yes")]');
    await page.see(/Potential return\s+\$/);
    await page.click(
      `${DIALOG}//button[contains(., "Bet $10 on Yes") and not(@disabled or @aria-disabled)]`,
    );
    await page.see('Bet placed');
    expect(await trader.cash()).toBe(usd(40));

    await page.click('//nav[@aria-label="Main"]//a[@href="/portfolio"]');
    await page.see(/Active Positions \(1\)/);
    await until(() => navigator.serviceWorker.controller?.state === 'activated');
    await until(() => localStorage.getItem('hunch:screen:/portfolio')?.includes('$40.00'));
    // The market's chart is the last thing to be fetched ahead.
    await until(() =>
      performance.getEntriesByType('resource').some(({ name }) => /markets.*history/.test(name)),
    );

    await hunch.stop();
    try {
      await page.goto('/portfolio');
      await page.see(/Hunch is offline\. Figures last updated (just now|1m ago)/);
      await page.see(new RegExp(`\\$40\\.00[^]*${QUESTION}`));
      await until(() => performance.getEntriesByName('saved-screen-removed').length);
      await page.click('//button[@aria-label="Chart"]');
      await until(() => document.querySelector('figure [data-line]') !== null);
      await page.screenshot('offline-portfolio');

      await page.click('//*[@role="tab" and .="Transactions"]');
      await page.see(/Recent Transactions \(2\)[^]*Buy[^]*Deposit/);
      await page.goto(`/market/${market.id}`);
      await page.see(/Your Position[^]*\$10\.00/);
      await page.click('//*[@aria-label="Place a bet"]/button');
      await page.see('Trading needs a connection');
    } finally {
      await hunch.start();
    }
  });
});
