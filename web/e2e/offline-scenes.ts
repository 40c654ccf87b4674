// What the tests of the installed app share: a device that keeps its storage, and outages.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type BrowserContext, type Locator, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import type { Agent, TestHunch } from '../../api/testing/hunch.ts';
import type { BrowserKind } from './global-setup.ts';
import { DESKTOP, launchOptions, screenshot, WAIT_MS } from './harness.ts';

export const banner = (page: Page): Locator => page.getByText('Hunch is offline.').locator('..');
export const title = (page: Page): Locator => page.getByRole('heading', { level: 1 });
export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name });

/** A browser whose profile outlasts it, until the end of the test. */
export async function newDevice(hunch: TestHunch, kind?: BrowserKind) {
  const profile = await mkdtemp(join(tmpdir(), 'hunch-profile-'));
  const faults: string[] = [];
  let browser: BrowserContext | undefined;
  onTestFinished(async ({ task }) => {
    const page = task.result?.state === 'fail' ? browser?.pages().at(-1) : undefined;
    if (page) await screenshot(page, `failed ${task.name}`).catch(() => undefined);
    await browser?.close();
    await rm(profile, { recursive: true, force: true, maxRetries: 3 });
    expect(faults).toEqual([]);
  });

  /** Quits the browser if it is running, starts it, and opens a path. */
  async function start(path: string, { as, offline }: { as?: Agent; offline?: boolean } = {}) {
    await browser?.close();
    browser = await chromium.launchPersistentContext(profile, {
      ...launchOptions(kind),
      baseURL: hunch.url,
      viewport: DESKTOP,
      locale: 'en-US',
      reducedMotion: 'reduce',
      offline,
    });
    browser.setDefaultTimeout(WAIT_MS);
    browser.on('weberror', (thrown) => faults.push(String(thrown.error().stack)));
    const expires = Date.now() / 1000 + 3_600;
    const cookies = [...(as?.cookies ?? [])];
    await browser.addCookies(
      cookies.map(([name, value]) => ({ name, value, url: hunch.url, expires })),
    );
    const page = await browser.newPage();
    await page.goto(path);
    return page;
  }
  return { start };
}

export async function whenControlled(page: Page): Promise<void> {
  const state = () => page.evaluate(() => navigator.serviceWorker.controller?.state);
  await expect.poll(state, { timeout: WAIT_MS }).toBe('activated');
}

export interface SavedRow {
  hash: string;
  updatedAt: number;
  version: string;
}

/** Reads the database, after putting any rows given into it. It never creates one. */
export function savedRows(page: Page, toPut: SavedRow[] = []): Promise<SavedRow[]> {
  return page.evaluate(
    (rows) =>
      new Promise<SavedRow[]>((resolve) => {
        const opening = indexedDB.open('hunch');
        opening.onupgradeneeded = () => opening.transaction!.abort();
        opening.onerror = () => resolve([]);
        opening.onsuccess = () => {
          const transaction = opening.result.transaction('queries', 'readwrite');
          const store = transaction.objectStore('queries');
          for (const row of rows) store.put(row);
          const reading = store.getAll();
          transaction.oncomplete = () => resolve(reading.result as SavedRow[]);
          opening.result.close();
        };
      }),
    toPut,
  );
}

/** Waits until a saved query has each of these in its key. */
export async function whenSaved(page: Page, ...parts: string[]): Promise<void> {
  async function missing() {
    const rows = await savedRows(page);
    return parts.filter((part) => !rows.some(({ hash }) => hash.includes(part)));
  }
  await expect.poll(missing, { timeout: WAIT_MS }).toEqual([]);
}

/** Waits until the screen is stored for the next launch, with this text in it. */
export async function whenScreenSaved(page: Page, text: string): Promise<void> {
  const read = () =>
    page.evaluate(() => localStorage.getItem(`hunch:screen:${location.pathname}`) ?? '');
  await expect.poll(async () => (await read()).includes(text), { timeout: WAIT_MS }).toBe(true);
}

export async function allStorage(page: Page): Promise<string> {
  const rest = await page.evaluate(async () => {
    const cached = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return [
      Object.entries(localStorage),
      Object.entries(sessionStorage),
      cached.flat().map(({ url }) => url),
    ];
  });
  return JSON.stringify([await savedRows(page), rest]);
}

/** Stops Hunch, with something else at its port if given. Returns the way to bring it back. */
export async function outage(hunch: TestHunch, inItsPlace?: RequestListener) {
  await hunch.stop();
  const { hostname, port } = new URL(hunch.url);
  const server = inItsPlace && createServer(inItsPlace).listen(Number(port), hostname);
  if (server) await once(server, 'listening');

  let ending: Promise<void> | undefined;
  async function end() {
    server?.close();
    server?.closeAllConnections();
    await hunch.start();
  }
  onTestFinished(() => (ending ??= end()));
  return () => (ending ??= end());
}

/** No server and no network. Returns the way to bring both back. */
export async function goOffline(hunch: TestHunch, page: Page) {
  await page.context().setOffline(true);
  const end = await outage(hunch);
  return async () => {
    await end();
    await page.context().setOffline(false);
  };
}
