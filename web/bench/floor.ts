// The least that a browser can do to show a screen with no network: the finished page as one HTML
// file, with no script, answered by a service worker that only looks in its cache.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { BrowserContext, Page } from 'playwright-core';

export interface FinishedPage {
  html: string;
  fontPath: string;
  font: Buffer;
}

const PAGE_PATH = '/page';

const workerFor = (paths: string[]): string => `
  oninstall = (event) =>
    event.waitUntil(caches.open('floor').then((cache) => cache.addAll(${JSON.stringify(paths)})));
  onfetch = (event) =>
    event.respondWith(caches.match(event.request).then((found) => found ?? Response.error()));`;

/** What the app has drawn, with its styles written out. */
export async function finishedPage(page: Page): Promise<FinishedPage> {
  const { html, fontPath } = await page.evaluate(() => {
    // The browser cannot write every rule back out, so the app's come from its saved screen.
    const saved = localStorage.getItem(`hunch:screen:${location.pathname}`) ?? '';
    const { css } = JSON.parse(saved) as { css: string };
    const font = document.querySelector('link[as="font"]');
    const head = [
      '<meta charset="utf-8">',
      document.querySelector('meta[name="viewport"]')?.outerHTML,
      font?.outerHTML,
      document.querySelector('style:not([data-emotion])')?.outerHTML,
      `<style>${css}</style>`,
    ].join('');
    const body = document.getElementById('root')?.outerHTML ?? '';
    const { className } = document.documentElement;
    return {
      html: `<!doctype html><html class="${className}">${head}${body}</html>`,
      fontPath: font?.getAttribute('href') ?? '',
    };
  });
  return {
    html,
    fontPath,
    font: await (await page.request.get(new URL(fontPath, page.url()).href)).body(),
  };
}

/** Has the browser keep the page, at an origin of its own, and gives its address. */
export async function keepAsPlainHtml(
  browser: BrowserContext,
  { html, fontPath, font }: FinishedPage,
): Promise<string> {
  const files: Record<string, [type: string, body: string | Buffer] | undefined> = {
    [PAGE_PATH]: ['text/html', html],
    [fontPath]: ['font/woff2', font],
    '/sw.js': ['text/javascript', workerFor([PAGE_PATH, fontPath])],
  };
  const server = createServer(({ url = '' }, response) => {
    const [type, body] = files[url] ?? ['text/html', ''];
    response.setHeader('Content-Type', type).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const page = await browser.newPage();
  try {
    await page.goto(origin);
    await page.evaluate(async () => {
      await navigator.serviceWorker.register('/sw.js');
      await navigator.serviceWorker.ready;
    });
    return origin + PAGE_PATH;
  } finally {
    await page.close();
    server.close().closeAllConnections();
  }
}
