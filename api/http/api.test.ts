import { gzipSync } from 'node:zlib';
import mongoose from 'mongoose';
import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { endpoints } from '../shared/endpoints/index.ts';
import { HunchError } from '../shared/errors.ts';
import { MAX_LENGTH, MAX_OUTCOMES } from '../shared/limits.ts';
import { scratchDatabase } from '../testing/scratch.ts';
import { MAX_BODY_BYTES, MAX_BODY_DEPTH } from './input.ts';
import type { Route } from './route.ts';
import { anyRoute, serveApp, type TestAppOptions } from './test-app.ts';

const JSON_TYPE = { 'Content-Type': 'application/json' };
const echo: Route['handle'] = ({ input }) => input;
const echoes = [anyRoute('GET /api/things/:id', echo), anyRoute('POST /api/things/:id', echo)];

const serve = async (routes: Route[], options: TestAppOptions = {}) =>
  serveApp((await scratchDatabase()).db, { routes, ...options });

const read = async (pending: Promise<Response>) => {
  const response = await pending;
  return [response.status, await response.json()];
};

test('an endpoint with two handlers stops the start', async () => {
  await expect(serve([...echoes, ...echoes])).rejects.toThrow('two handlers');
});

test('a large public read is compressed for a caller who accepts that', async () => {
  const { send } = await serve(echoes);
  const q = 'x'.repeat(5_000);
  const encodingOf = async (request: string, accepted: string) => {
    const response = await send(request, { 'Accept-Encoding': accepted });
    expect(await response.json()).toMatchObject({ id: 'a' });
    return response.headers.get('Content-Encoding');
  };

  expect(await encodingOf(`GET /api/things/a?q=${q}`, 'gzip')).toBe('gzip');
  expect(await encodingOf(`GET /api/things/a?q=${q}`, 'identity')).toBeNull();
  expect(await encodingOf('GET /api/things/a', 'gzip')).toBeNull();
});

test('a public read has an ETag, and is not sent again until it changes', async () => {
  const { send } = await serve([...echoes, anyRoute('GET /api/fresh', echo, { noStore: true })]);
  const { headers } = await send('GET /api/things/a');
  expect(headers.get('Cache-Control')).toBe('no-cache');
  const held = { 'If-None-Match': `"other", ${headers.get('ETag')!}` };

  const again = await send('GET /api/things/a', held);
  expect([again.status, await again.text()]).toEqual([304, '']);
  expect(again.headers.get('ETag')).toBe(headers.get('ETag'));
  expect(await read(send('GET /api/things/b', held))).toEqual([200, { id: 'b' }]);
  const written = await send('POST /api/things/a', held);
  expect([written.status, written.headers.has('ETag')]).toEqual([200, false]);
  expect((await send('GET /api/fresh')).headers.get('Cache-Control')).toBe('no-store');
});

describe('input', () => {
  test("the path's fields win over the query and the body", async () => {
    const { send } = await serve(echoes);
    expect(await read(send('GET /api/things/a%2Fb?id=x&q=1&blank='))).toEqual([
      200,
      { id: 'a/b', q: '1' },
    ]);
    expect(await read(send('POST /api/things/a?q=1', JSON_TYPE, '{"id":"x","n":2}'))).toEqual([
      200,
      { id: 'a', n: 2 },
    ]);
  });

  test('no body, a byte order mark and a charset are all understood', async () => {
    const { send } = await serve(echoes);
    const type = { 'Content-Type': 'Application/JSON; charset=UTF-8' };
    expect(await read(send('POST /api/things/a'))).toEqual([200, { id: 'a' }]);
    expect(await read(send('POST /api/things/a', type, '\uFEFF{"n":"é"}'))).toEqual([
      200,
      { id: 'a', n: 'é' },
    ]);
  });

  const nested = (levels: number) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;

  test.each([
    ['not valid JSON', JSON_TYPE, '{"password":"hunter22'],
    ['must be a JSON object', JSON_TYPE, '[1]'],
    ['must be a JSON object', JSON_TYPE, 'null'],
    ['must be a JSON object', JSON_TYPE, '""'],
    ['Content-Type: application/json', { 'Content-Type': 'text/plain' }, '{}'],
    ['Content-Type: application/json', { 'Content-Type': ';;' }, '{}'],
    ['nested more than 16', JSON_TYPE, nested(MAX_BODY_DEPTH + 1)],
    ['nested more than 16', JSON_TYPE, nested(40_000)],
    ['__proto__', JSON_TYPE, '{"a":{"__proto__":{"role":"operator"}}}'],
    ['cannot be read', { ...JSON_TYPE, 'Content-Encoding': 'gzip' }, '{}'],
    ['cannot be read', { ...JSON_TYPE, 'Content-Encoding': 'unheard-of' }, '{}'],
  ])('a body is refused with its cause: %s', async (cause, headers, body) => {
    const { send } = await serve(echoes);
    expect(await read(send('POST /api/things/a', headers, body))).toEqual([
      400,
      { code: 'invalid', message: expect.stringContaining(cause), fields: {} },
    ]);
  });

  test('an oversized body gets 413, however it is sent', async () => {
    const { url } = await serve(echoes);
    const big = JSON.stringify({ text: 'x'.repeat(8 * MAX_BODY_BYTES) });
    for (const init of [
      { headers: JSON_TYPE, body: big },
      { headers: JSON_TYPE, body: new Blob([big]).stream(), duplex: 'half' as const },
      { headers: { ...JSON_TYPE, 'Content-Encoding': 'gzip' }, body: gzipSync(big) },
    ]) {
      expect(await read(fetch(`${url}/api/things/a`, { method: 'POST', ...init }))).toEqual([
        413,
        { code: 'too_large', message: 'The body is larger than 256 KiB' },
      ]);
    }
  });

  test('the longest market fits, with every character escaped', async () => {
    const { input } = endpoints.createMarket;
    const { send } = await serve([anyRoute('POST /api/markets', () => null, { input })]);
    const text = (length: number) => '🏆'.repeat(length);
    const body = JSON.stringify({
      id: text(MAX_LENGTH.id),
      title: text(MAX_LENGTH.title),
      description: text(MAX_LENGTH.description),
      rules: text(MAX_LENGTH.rules),
      category: 'sports',
      endDate: '2099-01-01T00:00:00Z',
      liquidity: 10,
      outcomes: Array(MAX_OUTCOMES).fill({ name: text(MAX_LENGTH.outcomeName) }),
    }).replaceAll('🏆', '\\ud83c\\udfc6');
    expect((await send('POST /api/markets', JSON_TYPE, body)).status).toBe(204);
  });

  test('bad percent-encoding is refused in a path and kept as typed in a query', async () => {
    const { send } = await serve(echoes);
    expect(await read(send('GET /api/things/%E0%A4%A'))).toMatchObject([400, { code: 'invalid' }]);
    expect(await read(send('GET /api/things/a?q=100%'))).toEqual([200, { id: 'a', q: '100%' }]);
    expect((await send('GET /api/things/a?__proto__=1&__proto__=2')).status).toBe(200);
  });
});

describe('answers', () => {
  test('null is 204 unless the handler redirected, and a handler may set the status', async () => {
    const { send } = await serve([
      anyRoute('GET /api/nothing', () => null),
      anyRoute('GET /api/away', ({ ctx }) => {
        ctx.redirect('/there');
        return null;
      }),
      anyRoute('GET /api/later', ({ ctx }) => {
        ctx.status = 202;
        return { status: 'pending' };
      }),
    ]);
    const away = await send('GET /api/away');
    expect([away.status, away.headers.get('Location')]).toEqual([302, '/there']);
    expect(away.headers.get('Cache-Control')).toBe('no-store');
    expect((await send('GET /api/nothing')).status).toBe(204);
    expect(await read(send('GET /api/later'))).toEqual([202, { status: 'pending' }]);
  });

  test('a page is a plain array, with a link to the next that keeps the query', async () => {
    const page = (nextCursor?: string) => () => ({ items: [1, 2], nextCursor });
    const { send } = await serve([
      anyRoute('GET /api/more', page('new'), { paged: true }),
      anyRoute('GET /api/last', page(), { paged: true }),
    ]);
    const more = await send('GET /api/more?search=a%3Eb&cursor=old&limit=2');
    expect(await more.json()).toEqual([1, 2]);
    expect(more.headers.get('Link')).toBe(
      '</api/more?search=a%3Eb&cursor=new&limit=2>; rel="next"',
    );
    expect((await send('GET /api/last')).headers.has('Link')).toBe(false);
  });

  test('checked answers fail on a wrong field and on one that the table does not list', async () => {
    const output = z.object({ id: z.string() });
    const { send } = await serve([anyRoute('POST /api/echo', echo, { output })], {
      checkAnswers: true,
    });
    const statusOf = async (body: string) => (await send('POST /api/echo', JSON_TYPE, body)).status;
    expect(await statusOf('{"id":"a"}')).toBe(200);
    expect(await statusOf('{"id":1}')).toBe(500);
    expect(await statusOf('{"id":"a","passwordHash":"x"}')).toBe(500);
  });
});

describe('errors', () => {
  const failWith = (error: Error) => [anyRoute('GET /api/fail', () => Promise.reject(error))];

  test('an unknown route is 404, and a known one with another method 405', async () => {
    const { send } = await serve(echoes);
    for (const route of ['GET /api', 'GET /api/nope', 'POST /api/things/a/b']) {
      expect(await read(send(route))).toMatchObject([404, { code: 'not_found' }]);
    }
    const response = await send('DELETE /api/things/a');
    expect([response.status, response.headers.get('Allow')]).toEqual([405, 'GET, HEAD, POST']);
    expect(await response.json()).toMatchObject({ code: 'method_not_allowed' });
  });

  test('the details of a bug go to the log and not to the caller', async () => {
    const lines: string[] = [];
    const log = pino({ level: 'error' }, { write: (line) => void lines.push(line) });
    const { send } = await serve(failWith(new Error('inner workings')), { log });
    expect(await read(send('GET /api/fail'))).toEqual([
      500,
      { code: 'internal', message: 'Something went wrong on the server.' },
    ]);
    expect(lines).toEqual([expect.stringContaining('inner workings')]);
  });

  test.each([
    [new mongoose.mongo.MongoNotConnectedError('away'), 503, '2'],
    [new HunchError('unavailable', 'Busy', { retryAfterSeconds: 9 }), 503, '9'],
    [new HunchError('insufficient_cash', 'Not enough'), 409, null],
  ])('%s says when to try again, if that could help', async (error, status, seconds) => {
    const response = await (await serve(failWith(error))).send('GET /api/fail');
    expect([response.status, response.headers.get('Retry-After')]).toEqual([status, seconds]);
  });
});

describe('requests from other sites', () => {
  const routes = [...echoes, anyRoute('GET /api/logout', () => null)];
  const env = { HUNCH_PUBLIC_URL: 'https://hunch.example' };

  test.each<Record<string, string>>([
    { Origin: 'https://other.example' },
    { Origin: 'https://hunch.example.other.example' },
    { Origin: 'http://127.0.0.1:1' },
    { Origin: 'null' },
    { 'Sec-Fetch-Site': 'cross-site' },
    { 'Sec-Fetch-Site': 'same-site' },
    { Referer: 'http://other.example/page' },
  ])('%j may read, but not write or log out', async (headers) => {
    const { send } = await serve(routes, { env });
    for (const route of ['POST /api/things/a', 'GET /api/logout']) {
      expect(await read(send(route, headers))).toMatchObject([403, { code: 'cross_site' }]);
    }
    const response = await send('GET /api/things/a', headers);
    expect(response.status).toBe(200);
    expect(response.headers.has('Access-Control-Allow-Origin')).toBe(false);
  });

  test('programs, the address bar and our own pages may write', async () => {
    const { send, url } = await serve(routes, { env });
    const callers: Record<string, string>[] = [
      {},
      { Origin: url },
      { Origin: env.HUNCH_PUBLIC_URL },
      { Referer: `${url}/portfolio` },
      { 'Sec-Fetch-Site': 'none' },
      { 'Sec-Fetch-Site': 'same-origin', Origin: 'http://localhost:5173' },
    ];
    for (const headers of callers) {
      expect((await send('POST /api/things/a', headers)).status).toBe(200);
      expect((await send('GET /api/logout', headers)).status).toBe(204);
    }
  });
});
