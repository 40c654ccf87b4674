import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext } from 'playwright-core';
import type { Agent } from '../../api/testing/agent.ts';
import { withBrowser } from './instance.ts';

/** What Lighthouse applies to each request for slow 4G, in milliseconds and bytes a second. */
const SLOW_4G = { latency: 562.5, downloadThroughput: 188_744, uploadThroughput: 86_400 };
const CPU_SLOWDOWN = 4;
const TIMEOUT_MS = 120_000;
/** For the app to save what it has just read. */
const STAY_MS = 3_000;

/** From the start of the navigation until the portfolio's value and a position are drawn. */
async function timeToRead(browser: BrowserContext, url: string, offline: boolean): Promise<number> {
  await browser.setOffline(offline);
  const page = await browser.newPage();
  const devtools = await browser.newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', { ...SLOW_4G, offline });
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await page.goto(`${url}/portfolio`, { waitUntil: 'commit' });
  const drawnAt = await page.waitForFunction(
    () => {
      const position = document.querySelector('main [role="tabpanel"] a[href^="/market/"]');
      const text = document.querySelector('main')?.textContent;
      return position && text?.includes('Portfolio value') && performance.now();
    },
    undefined,
    { timeout: TIMEOUT_MS },
  );
  const time = Math.round(Number(await drawnAt.jsonValue()));
  await page.waitForFunction(() => navigator.serviceWorker.controller, undefined, {
    timeout: TIMEOUT_MS,
  });
  await sleep(STAY_MS);
  await page.close();
  return time;
}

export function timesToPortfolio(trader: Agent): Promise<Record<string, number>> {
  const { url } = trader.server;
  return withBrowser(trader, async (browser) => ({
    'First visit, slow 4G': await timeToRead(browser, url, false),
    'Later visit, slow 4G': await timeToRead(browser, url, false),
    'Later visit, offline': await timeToRead(browser, url, true),
  }));
}
