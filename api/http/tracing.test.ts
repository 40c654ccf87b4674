import { expect, test } from 'vitest';
import { readSettings, type Environment } from '../platform/config/settings.ts';
import { createLog } from '../platform/log.ts';
import { scratchDatabase } from '../testing/scratch.ts';
import { anyRoute, serveApp } from './test-app.ts';

const UUID = /^[\da-f-]{36}$/;

async function serveWithLog(env: Environment) {
  const lines: Record<string, unknown>[] = [];
  const log = createLog(readSettings(env), {
    write: (line) => void lines.push(JSON.parse(line) as Record<string, unknown>),
  });
  const routes = [
    anyRoute('GET /api/things/:id', () => ({})),
    anyRoute('GET /api/bug', () => Promise.reject(new Error('a bug'))),
  ];
  const { send } = await serveApp((await scratchDatabase()).db, { env, log, routes });
  const idOf = async (...request: Parameters<typeof send>) =>
    (await send(...request)).headers.get('X-Request-Id');
  return { lines, idOf };
}

test('by default only a failure is logged, under the id that its caller was given', async () => {
  const { lines, idOf } = await serveWithLog({});

  const fine = await idOf('GET /api/things/1', { 'X-Request-Id': 'chosen-by-the-caller' });
  const failed = await idOf('GET /api/bug?token=sesame');

  expect(fine).toMatch(UUID);
  expect(failed).not.toBe(fine);
  expect(lines).toMatchObject([
    { level: 'error', requestId: failed, path: '/api/bug', err: { message: 'a bug' } },
  ]);
});

test('at the info level each request has a line, with no query, cookie or key', async () => {
  const { lines, idOf } = await serveWithLog({ HUNCH_LOG_LEVEL: 'info' });
  const credentials = { Cookie: 'session=sesame', Authorization: 'Bearer sesame' };

  const requestId = await idOf('GET /api/things/7?token=sesame');
  await idOf('GET /reset?token=sesame', credentials);
  await idOf('GET /api/nothing');

  await expect
    .poll(() => lines)
    .toMatchObject([
      { requestId, route: 'GET /api/things/:id', path: '/api/things/7', status: 200 },
      { route: 'app', path: '/reset' },
      { route: 'unknown', status: 404 },
    ]);
  expect(JSON.stringify(lines)).not.toContain('sesame');
});

test("a proxy's id is kept only if it is well formed", async () => {
  const { idOf } = await serveWithLog({ HUNCH_TRUSTED_PROXIES: '1' });
  const answerTo = (id: string) => idOf('GET /api/things/1', { 'X-Request-Id': id });

  expect(await answerTo('4f2a9c1e7b3d4f2a9c1e7b3d00000001')).toBe(
    '4f2a9c1e7b3d4f2a9c1e7b3d00000001',
  );
  for (const id of ['short', 'two words in it', '"},{"level":"x', 'a'.repeat(129)]) {
    expect(await answerTo(id)).toMatch(UUID);
  }
});
