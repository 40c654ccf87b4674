import type { Locator, Page } from 'playwright-core';

type Scope = Page | Locator;

const named = (role: Parameters<Page['getByRole']>[0]) => (scope: Scope, name: string | RegExp) =>
  scope.getByRole(role, { name, exact: true });

export const button = named('button');
export const dialog = named('dialog');
export const field = named('textbox');
export const radio = named('radio');
export const region = named('region');
export const tab = named('tab');

/** The chart's text alternative. */
export const chartText = (page: Page) => page.locator('figcaption');

/** What the chart has drawn, to tell when it changes. */
export const chartLine = (page: Page) =>
  page.locator('figure [data-line]').first().getAttribute('d');

export const UNBROKEN_TITLE = 'W'.repeat(200);

export const FIFTY_OUTCOMES = Array.from({ length: 50 }, (_, index) => ({
  name: index === 0 ? 'M'.repeat(100) : `Runner ${index + 1}`,
}));
