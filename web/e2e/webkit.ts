// WebKitGTK's MiniBrowser, driven over W3C WebDriver. It shares Safari's engine, but is not Safari.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { expect, onTestFinished } from 'vitest';
import { WAIT_MS } from './screens.ts';

/** The name under which WebDriver gives an element's id. */
const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Started in a group of its own, which ends with the test, and takes what it started along. */
function endWithTest(child: ChildProcess): void {
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid!);
    await exited;
  });
}

async function startDisplay(): Promise<string> {
  const args = ['-displayfd', '3', '-screen', '0', '1280x1024x24', '-nolisten', 'tcp'];
  const xvfb = spawn('Xvfb', args, {
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  endWithTest(xvfb);
  const [number] = (await once(xvfb.stdio[3] as Readable, 'data')) as [Buffer];
  return `:${String(number).trim()}`;
}

async function startDriver(): Promise<string> {
  const home = await mkdtemp(join(tmpdir(), 'hunch-webkit-'));
  onTestFinished(() => rm(home, { recursive: true, force: true, maxRetries: 3 }));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: await startDisplay(),
    LANG: 'C.UTF-8',
  };
  const port = await freePort();
  endWithTest(
    spawn('WebKitWebDriver', [`--port=${port}`], { env, detached: true, stdio: 'ignore' }),
  );
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${url}/status`)).ok).toBe(true);
  return url;
}

async function command<Value>(url: string, body?: object): Promise<Value> {
  const response = await fetch(url, body && { method: 'POST', body: JSON.stringify(body) });
  const { value } = (await response.json()) as { value: Value };
  if (!response.ok) throw new Error(`WebDriver refused ${url}: ${JSON.stringify(value)}`);
  return value;
}

/** WebDriver aims at where an element is, even while its sheet is still sliding. */
const isMoving = () =>
  document
    .getAnimations()
    .some(
      ({ playState, effect }) =>
        playState === 'running' && effect?.getComputedTiming().endTime !== Infinity,
    );

/** A narrow window with an empty profile, until the end of the test. Elements are named by XPath. */
export async function openWebKit(origin: string) {
  const driver = await startDriver();
  const { sessionId } = await command<{ sessionId: string }>(`${driver}/session`, {
    capabilities: {},
  });
  const send = <Value>(path: string, body?: object) =>
    command<Value>(`${driver}/session/${sessionId}/${path}`, body);
  await send('window/rect', { width: 430, height: 900 });

  const evaluate = <Value>(read: () => Value) =>
    send<Awaited<Value>>('execute/sync', { script: `return (${String(read)})()`, args: [] });

  /** Tries until the element is there and can take it. */
  async function actOn(xpath: string, action: string, body: object): Promise<void> {
    async function attempt(): Promise<boolean> {
      const found = await send<Record<string, string>>('element', { using: 'xpath', value: xpath });
      if (await evaluate(isMoving)) return false;
      await send(`element/${found[ELEMENT]!}/${action}`, body);
      return true;
    }
    await expect.poll(attempt, { timeout: WAIT_MS, interval: 200, message: xpath }).toBe(true);
  }

  async function screenshot(name: string): Promise<void> {
    const folder = process.env.HUNCH_SCREENSHOTS || 'test-results';
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, `webkit-${name}.png`), await send<string>('screenshot'), 'base64');
  }
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') await screenshot('failed').catch(() => undefined);
  });

  return {
    evaluate,
    screenshot,
    goto: (path: string) => send('url', { url: origin + path }),
    click: (xpath: string) => actOn(xpath, 'click', {}),
    type: (xpath: string, text: string) => actOn(xpath, 'value', { text }),
    see: (text: string | RegExp) =>
      expect
        .poll(() => evaluate(() => document.body.innerText), { timeout: WAIT_MS, interval: 200 })
        .toMatch(text),
  };
}
