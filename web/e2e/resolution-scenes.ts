// What the tests of creating and resolving markets share.
import type { Page } from 'playwright-core';
import { field, FIFTY_OUTCOMES, radio } from './market-scenes.ts';

export const LONG_TITLE = `Which ${'extraordinarily '.repeat(9)}${'W'.repeat(49)}?`;
export const FIFTY_NAMES = FIFTY_OUTCOMES.map(({ name }) => name);

export const choose = (page: Page, name: string | RegExp) => radio(page, name).check();

export async function fillInMarket(page: Page, question: string): Promise<void> {
  await field(page, 'Question').fill(question);
  await choose(page, 'Economics');
  await field(page, 'Rules').fill('Resolves Yes if the gauge at the airport records any rain.');
  await field(page, 'Source').fill('https://weather.example/lisbon');
}
