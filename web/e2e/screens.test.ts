import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { see, seeNo, useApp } from './harness.ts';

const { hunch, visit } = useApp();

test.for([
  ['its code', '**/assets/app-*.js'],
  ['its data', '**/api/markets?*'],
] as const)('seeNo fails for what a page shows once %s has come', async ([, late]) => {
  await hunch.openMarket();
  const prepare = (page: Page) =>
    page.route(late, (route) => sleep(1_500).then(() => route.continue()));
  const page = await visit('/markets', { prepare });
  const cards = page.getByRole('article');

  await expect(seeNo(cards, { timeout: 4_000 })).rejects.toThrow();
  await see(cards);
  await seeNo(page.getByText('No open markets here yet'));
});
