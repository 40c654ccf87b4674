// Checks of what is on a screen.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type axe from 'axe-core';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { isSettled } from './settled.ts';

type ColorMode = 'dark' | 'light';

export const WAIT_MS = 30_000;

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };
export const NARROW = { width: 320, height: 640 };

/** Waits until the element is visible and, if text is given, holds it. */
export async function see(element: Locator, text?: string | RegExp): Promise<void> {
  await element.first().waitFor();
  if (text !== undefined) await expect.poll(() => element.first().innerText()).toMatch(text);
}

/** Waits until the page has settled without the element. Before it has drawn, all is missing. */
export async function seeNo(element: Locator, { timeout = WAIT_MS } = {}): Promise<void> {
  const shown = element.filter({ visible: true });
  async function look(): Promise<string> {
    if ((await shown.count()) > 0) return 'shown';
    if (!(await isSettled(element.page()))) return 'still drawing';
    return (await shown.count()) > 0 ? 'shown' : 'absent';
  }
  await expect.poll(look, { timeout, message: String(element) }).toBe('absent');
}

/**
 * Presses "Try again", and from that press on lets requests for `url` past the route that fails
 * them. The app also reads by itself, and any earlier success would take the button away.
 */
export async function tryAgain(page: Page, url: string): Promise<void> {
  const name = 'Try again';
  const press = await page.evaluateHandle((label) => {
    const state = { hasHappened: false };
    const note = ({ target }: Event) => {
      if ((target as Element).closest('button')?.innerText.includes(label))
        state.hasHappened = true;
    };
    addEventListener('pointerdown', note, { capture: true });
    return state;
  }, name);
  await page.route(url, async (route) => {
    // Asking fails once the page has moved on, which is after the press.
    const isMended = await press.evaluate((state) => state.hasHappened).catch(() => true);
    await (isMended ? route.continue() : route.fallback());
  });
  await page.getByRole('button', { name }).click();
}

export function toastOf(page: Page): Locator {
  return page.getByRole('region', { name: 'Notifications' });
}

/** Waits for what is sliding or fading, whose colours and place are not yet its own. */
async function finishAnimations(page: Page): Promise<void> {
  await page.evaluate(async () => {
    await document.fonts.ready;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const ending = document
      .getAnimations()
      .filter((animation) => animation.effect?.getComputedTiming().endTime !== Infinity);
    await Promise.allSettled(ending.map((animation) => animation.finished));
  });
}

/** Changes the mode as another tab would, so that it works behind an open dialog too. */
async function setColorMode(page: Page, mode: ColorMode): Promise<void> {
  await page.evaluate((newValue) => {
    localStorage.setItem('hunch:color-mode', newValue);
    dispatchEvent(new StorageEvent('storage', { key: 'hunch:color-mode', newValue }));
  }, mode);
  await page.locator(`html.${mode}`).waitFor({ state: 'attached' });
  await finishAnimations(page);
}

export async function resize(page: Page, size: typeof PHONE): Promise<void> {
  await page.setViewportSize(size);
  await finishAnimations(page);
}

export function screenshot(page: Page, name: string): Promise<Buffer> {
  const folder = process.env.HUNCH_SCREENSHOTS || 'test-results';
  return page.screenshot({ path: join(folder, `${name.replace(/\W+/g, '-').slice(0, 100)}.png`) });
}

/** The two modes differ in their colours alone, so the other rules run once. */
const COLOR_RULES: axe.RunOptions = { runOnly: ['color-contrast', 'link-in-text-block'] };

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

async function violations(page: Page, options: axe.RunOptions): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  return page.evaluate(async (chosen) => {
    const found = await (window as unknown as { axe: typeof axe }).axe.run({
      ...chosen,
      resultTypes: ['violations'],
      selectors: false,
      // By default axe also copies every style sheet, which none of its default rules reads.
      preload: { assets: ['media'] },
    });
    return found.violations.flatMap(({ id, nodes }) =>
      nodes.map(
        ({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}\n${failureSummary ?? ''}`,
      ),
    );
  }, options);
}

export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  const overflow = () =>
    page.evaluate(() => {
      const boxes = [document.documentElement, ...document.querySelectorAll('[role="dialog"]')];
      return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
    });
  await expect.poll(overflow, { timeout: 5_000, message: 'Pixels of sideways scroll' }).toBe(0);
}

async function checkMode(page: Page, name: string, mode: ColorMode, rules = {}): Promise<void> {
  const label = `${name} ${page.viewportSize()!.width}`;
  const pictured: ColorMode[] = process.env.HUNCH_SCREENSHOTS ? ['dark', 'light'] : [];
  for (const each of pictured) {
    await setColorMode(page, each);
    await screenshot(page, `${label} ${each}`);
  }
  await setColorMode(page, mode);
  expect(await violations(page, rules), `${label} ${mode}`).toEqual([]);
  await expectNoSidewaysScroll(page);
}

/**
 * The screen as it is now: axe finds nothing in either colour mode, and nothing scrolls sideways.
 * With HUNCH_SCREENSHOTS set to a folder, it also leaves a picture of each mode there.
 */
export async function checkScreen(page: Page, name: string): Promise<void> {
  await checkMode(page, name, 'light', COLOR_RULES);
  await checkMode(page, name, 'dark');
}

/**
 * Axe at 1280 px in the light mode and at 390 px in the dark, which covers each layout and each set
 * of colours, and no sideways scroll at those or at 320. The page keeps its size.
 */
export async function checkAtEveryWidth(page: Page, name: string): Promise<void> {
  const original = page.viewportSize()!;
  await resize(page, DESKTOP);
  await checkMode(page, name, 'light');
  await resize(page, PHONE);
  await checkMode(page, name, 'dark');
  await resize(page, NARROW);
  await expectNoSidewaysScroll(page);
  await resize(page, original);
}
