import { expect, onTestFinished, test, vi } from 'vitest';
import { ApiError, createClient } from './http.ts';

function clientAnswering(response: Response) {
  const sent: (RequestInit & { path: string })[] = [];
  const client = createClient((path, init) => {
    sent.push({ path, ...init });
    return Promise.resolve(response);
  });
  return { ...client, sent };
}

const withType = (body: string, type: string, status = 200) =>
  new Response(body, { status, headers: { 'Content-Type': type } });

test('a read puts its fields in the path and the query, escaped, and sends the cookie', async () => {
  const { call, sent } = clientAnswering(Response.json([]));
  await call('GET /api/markets/:marketId/comments', {
    marketId: 'a/b?',
    parentId: 'x&y',
    limit: 5,
    cursor: undefined,
  });
  expect(sent).toEqual([
    {
      path: '/api/markets/a%2Fb%3F/comments?parentId=x%26y&limit=5',
      method: 'GET',
      credentials: 'include',
    },
  ]);
});

test('a write sends as JSON the fields that are not in the path', async () => {
  const { call, sent } = clientAnswering(Response.json({}));
  await call('POST /api/markets/:marketId/comments', { marketId: 'm', body: 'Hello' });
  expect(sent[0]).toMatchObject({
    path: '/api/markets/m/comments',
    body: '{"body":"Hello"}',
    headers: { 'Content-Type': 'application/json' },
  });
});

test('a write with no fields has no body', async () => {
  const { call, sent } = clientAnswering(new Response(null, { status: 204 }));
  await call('POST /api/auth/logout');
  expect(sent).toEqual([{ path: '/api/auth/logout', method: 'POST', credentials: 'include' }]);
});

test.each([
  ['204', new Response(null, { status: 204 })],
  ['an empty body', withType('', 'application/json')],
  ['a body that is not JSON', withType('<html>', 'text/html')],
])('%s gives null', async (_, response) => {
  expect(await clientAnswering(response).call('GET /api/site')).toBeNull();
});

test('broken JSON in a success gives null and a warning', async () => {
  const warn = vi.spyOn(console, 'warn').mockReturnValue();
  onTestFinished(() => warn.mockRestore());
  expect(await clientAnswering(withType('{', 'application/json')).call('GET /api/site')).toBeNull();
  expect(warn).toHaveBeenCalledOnce();
});

test.each([
  ['401: Unauthorized', Response.json({ message: 'Unauthorized', error: 'no' }, { status: 401 })],
  ['400: Bad', Response.json({ error: 'Bad' }, { status: 400 })],
  ['400: {"other":1}', Response.json({ other: 1 }, { status: 400 })],
  ['502: Upstream is down', withType('Upstream is down', 'text/plain', 502)],
  ['504: Gateway Timeout', new Response(null, { status: 504, statusText: 'Gateway Timeout' })],
])('a failure reads %j', async (message, response) => {
  await expect(clientAnswering(response).call('GET /api/site')).rejects.toMatchObject({ message });
});

test('a failure carries its code, its fields and when to try again', async () => {
  const body = { message: 'Slow down', code: 'rate_limited', fields: { amount: 'No' } };
  const response = Response.json(body, { status: 429, headers: { 'Retry-After': '7' } });
  const failure = clientAnswering(response).call('GET /api/site');
  await expect(failure).rejects.toBeInstanceOf(ApiError);
  await expect(failure).rejects.toMatchObject({
    status: 429,
    explanation: 'Slow down',
    code: 'rate_limited',
    fields: { amount: 'No' },
    retryAfterSeconds: 7,
  });
});

test('a page gives the cursor of its Link header, and the last page none', async () => {
  const headers = { Link: '</api/markets?limit=2&cursor=abc>; rel="next"' };
  const first = await clientAnswering(Response.json([], { headers })).page('GET /api/markets');
  const last = await clientAnswering(Response.json([])).page('GET /api/markets');
  expect(first).toEqual({ items: [], nextCursor: 'abc' });
  expect(last).toEqual({ items: [], nextCursor: undefined });
});
