import type { ServerResponse } from 'node:http';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { REAL_TIMING } from '../platform/async/timing.ts';
import { serveHttp } from '../testing/solana-node.ts';
import { httpTransport } from './http-transport.ts';
import { Rpc } from './rpc.ts';
import { withRetries, type RpcReply } from './transport.ts';

const KEY = 'secret-api-key';

async function nodeThat(
  answer: (response: ServerResponse, call: number) => unknown,
  timeoutMs?: number,
) {
  const calls: { at: number; authorization?: string }[] = [];
  const url = await serveHttp(({ headers: { authorization } }, response) => {
    calls.push({ at: performance.now(), authorization });
    answer(response, calls.length);
  });
  const closing = new AbortController();
  const withKey = `${url.replace('//', `//me:${KEY}@`)}/?api-key=${KEY}`;
  const rpc = new Rpc(
    withRetries(httpTransport(withKey, closing.signal, timeoutMs), closing.signal),
  );
  return { rpc, calls, closing, host: new URL(url).host };
}

const OK = JSON.stringify({ jsonrpc: '2.0', id: 1, result: 'hash' });

test('a 429 is tried again, no sooner than Retry-After says', async () => {
  const { rpc, calls } = await nodeThat((response, call) =>
    call === 1 ? response.writeHead(429, { 'Retry-After': '1' }).end() : response.end(OK),
  );
  expect(await rpc.genesisHash()).toBe('hash');
  expect(calls[1]!.at - calls[0]!.at).toBeGreaterThan(990);
  expect(calls[1]!.authorization).toBe(`Basic ${btoa(`me:${KEY}`)}`);
});

test('a node that stays busy is tried five times, with waits that double from half a second', async () => {
  const { rpc, calls } = await nodeThat((response) => response.writeHead(429).end());
  await expect(rpc.genesisHash()).rejects.toMatchObject({ code: 'unavailable' });
  const waits = calls.slice(1).map(({ at }, index) => at - calls[index]!.at);
  expect(waits.map((wait, index) => wait > 490 * 2 ** index)).toEqual([true, true, true, true]);
});

test('a long Retry-After is passed on to callers, and the node is left alone meanwhile', async () => {
  const { rpc, calls } = await nodeThat((response) =>
    response.writeHead(429, { 'Retry-After': '600' }).end(),
  );
  const refusal = { code: 'unavailable', retryAfterSeconds: expect.closeTo(600, -2) };
  await expect(rpc.genesisHash()).rejects.toMatchObject(refusal);
  await expect(rpc.genesisHash()).rejects.toMatchObject(refusal);
  expect(calls).toHaveLength(1);
});

test.each<[string, (response: ServerResponse) => unknown, RegExp]>([
  ['hangs up', (response) => response.destroy(), /cannot be reached/],
  ['refuses', (response) => response.writeHead(403).end(KEY), /HTTP status 403/],
  ['redirects', (response) => response.writeHead(307, { Location: '/' }).end(), /status 307/],
  ['sends a page', (response) => response.end(`<p>${KEY}`), /not JSON-RPC/],
  ['sends no result', (response) => response.end('{"id":1}'), /not JSON-RPC/],
  ['sends the wrong shape', (response) => response.end('{"result":5}'), /cannot read/],
  [
    'quotes the key',
    (response) => response.end(JSON.stringify({ error: { code: -1, message: `bad key ${KEY}` } })),
    /bad key \[hidden\]/,
  ],
])('a node that %s is unavailable, and its URL stays secret', async (_, answer, message) => {
  const { rpc, host } = await nodeThat(answer);
  const error = await rpc.genesisHash().catch((thrown: unknown) => thrown);
  expect(error).toMatchObject({ code: 'unavailable', message: expect.stringMatching(message) });
  expect(inspect(error, { depth: null })).not.toMatch(new RegExp(`${KEY}|${host}`));
});

test('a silent node times out, and closing ends a call at once', async () => {
  const impatient = await nodeThat(() => undefined, 50);
  await expect(impatient.rpc.genesisHash()).rejects.toThrow('did not answer in time');

  const { rpc, closing } = await nodeThat(() => closing.abort(), 600_000);
  await expect(rpc.genesisHash()).rejects.toThrow('The server is stopping');
});

/** A node whose calls the test ends by hand, on a clock that the test moves. */
function nodeOnHold() {
  const clock = { now: 0 };
  const calls: { answer: (reply: RpcReply) => void; fail: (error: Error) => void }[] = [];
  const timing = { ...REAL_TIMING, elapsed: () => clock.now, sleep: () => Promise.resolve() };
  const node = () => new Promise<RpcReply>((answer, fail) => calls.push({ answer, fail }));
  const rpc = new Rpc(withRetries(node, new AbortController().signal, timing));
  return { rpc, calls, clock };
}

test('once the node has fallen silent nobody waits for it, until a probe is answered', async () => {
  const { rpc, calls, clock } = nodeOnHold();
  const first = rpc.genesisHash();
  clock.now = 10_000;
  calls[0]!.fail(new Error('timeout'));
  await expect(first).rejects.toThrow('timeout');

  await expect(rpc.genesisHash()).rejects.toThrow('it has stopped answering');
  calls[1]!.fail(new Error('timeout'));
  await expect.poll(() => calls.length).toBe(3);
  await expect(rpc.genesisHash()).rejects.toMatchObject({ code: 'unavailable' });

  calls[2]!.answer({ result: 'hash' });
  await REAL_TIMING.nextTurn();
  const after = rpc.genesisHash();
  calls[3]!.answer({ result: 'hash' });
  expect(await after).toBe('hash');
});

test('one slow call among answered ones is no outage', async () => {
  const { rpc, calls, clock } = nodeOnHold();
  const [slow, quick] = [rpc.genesisHash(), rpc.genesisHash()];
  clock.now = 50;
  calls[1]!.answer({ result: 'hash' });
  await quick;
  clock.now = 10_000;
  calls[0]!.fail(new Error('timeout'));
  await expect(slow).rejects.toThrow('timeout');
  expect(calls).toHaveLength(2);
});
