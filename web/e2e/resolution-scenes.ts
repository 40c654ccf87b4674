// What the tests of creating and resolving markets share.
import type { Page } from 'playwright-core';

export const LONG_TITLE = `Which ${'extraordinarily '.repeat(9)}${'W'.repeat(49)}?`;
export const FIFTY_NAMES = Array.from({ length: 50 }, (_, index) =>
  index === 0 ? 'M'.repeat(100) : `Runner ${index + 1}`,
);

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
export const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const choose = (page: Page, name: string | RegExp) =>
  page.getByRole('radio', { name, exact: true }).check();

export async function fillInMarket(page: Page, question: string): Promise<void> {
  await field(page, 'Question').fill(question);
  await choose(page, 'Economics');
  await field(page, 'Rules').fill('Resolves Yes if the gauge at the airport records any rain.');
  await field(page, 'Source').fill('https://weather.example/lisbon');
}
