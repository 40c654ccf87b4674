import type { Locator, Page } from 'playwright-core';

const consoleNav = (page: Page): Locator => page.getByRole('navigation', { name: 'Console' });

export const sectionLink = (page: Page, name: string): Locator =>
  consoleNav(page).getByRole('link', { name });

export const shownSection = (page: Page): Locator =>
  page.getByRole('region', { name: / section$/ });

/** Goes to a section of the console, at any width. */
export async function openSection(page: Page, name: string): Promise<void> {
  await consoleNav(page).waitFor();
  const unfold = consoleNav(page).getByRole('button', { expanded: false });
  if (await unfold.isVisible()) await unfold.click();
  await sectionLink(page, name).click();
}
