import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { expect, test } from 'vitest';
import { readSettings } from '../platform/config/settings.ts';
import { openDatabase } from '../platform/db/database.ts';
import { prepareCollections } from '../platform/db/model.ts';
import { scratchDatabase } from '../testing/scratch.ts';
import type { Route } from './route.ts';
import { SESSION_LIFETIME_MS } from './sessions.ts';
import { anyRoute, serveApp, type TestApp, type TestAppOptions } from './test-app.ts';

const whoami: Route['handle'] = ({ user }) => ({ user: user?.id ?? null });
const routes = [
  anyRoute('POST /api/in/:name', async ({ session, input }) => {
    await session.start((input as { name: string }).name, 'password');
    return null;
  }),
  anyRoute('POST /api/out', ({ session }) => session.end().then(() => null)),
  anyRoute('GET /api/public', whoami),
  anyRoute('GET /api/optional', whoami, { access: 'optional' }),
  anyRoute('GET /api/user', whoami, { access: 'user' }),
  anyRoute('GET /api/operator', whoami, { access: 'operator' }),
];

async function serve(options: TestAppOptions = {}) {
  const { db } = await scratchDatabase();
  return { db, ...(await serveApp(db, { routes, ...options })) };
}

async function signIn({ send }: TestApp, name: string, headers: Record<string, string> = {}) {
  const [header = '', ...others] = (
    await send(`POST /api/in/${name}`, headers)
  ).headers.getSetCookie();
  expect(others).toEqual([]);
  return { header, cookie: { Cookie: header.split(';')[0]! } };
}

const statusOf = async ({ send }: TestApp, headers: Record<string, string>) =>
  (await send('GET /api/user', headers)).status;

test('each kind of route admits whom it should', async () => {
  const app = await serve({ isOperator: (id) => Promise.resolve(id === 'boss') });
  const callers = [{}, (await signIn(app, 'ann')).cookie, (await signIn(app, 'boss')).cookie];
  const answers = (kind: string) =>
    Promise.all(callers.map(async (as) => (await app.send(`GET /api/${kind}`, as)).json()));
  const [nobody, ann, boss] = [null, 'ann', 'boss'].map((user) => ({ user }));
  const unauthorized = { code: 'unauthorized', message: 'Unauthorized' };

  expect(await answers('public')).toEqual([nobody, nobody, nobody]);
  expect(await answers('optional')).toEqual([nobody, ann, boss]);
  expect(await answers('user')).toEqual([unauthorized, ann, boss]);
  expect(await answers('operator')).toMatchObject([unauthorized, { code: 'forbidden' }, boss]);
});

test('the cookie lasts 30 days, is hidden from scripts, and is not in the database', async () => {
  const app = await serve();
  await prepareCollections(app.db);
  const { header, cookie } = await signIn(app, 'ann');
  const expires = Date.parse(/expires=([^;]+)/.exec(header)![1]!);
  expect(Math.round((expires - Date.now()) / 86_400_000)).toBe(30);
  expect(header).toMatch(/; path=\/;.*; samesite=lax; httponly$/);

  const sessions = app.db.collection('sessions');
  const rows = await sessions.find().toArray();
  expect(rows).toHaveLength(1);
  expect(JSON.stringify(rows)).not.toContain(cookie.Cookie.split('=')[1]);
  expect(await sessions.indexes()).toContainEqual(
    expect.objectContaining({ key: { expiresAt: 1 }, expireAfterSeconds: 0 }),
  );
});

test.each([
  [{ HUNCH_PUBLIC_URL: 'https://hunch.example' }, true],
  [{ HUNCH_TRUSTED_PROXIES: '1' }, true],
  [{}, false],
])('with the settings %j, a call forwarded from https gets Secure: %s', async (env, secure) => {
  const { header } = await signIn(await serve({ env }), 'ann', { 'X-Forwarded-Proto': 'https' });
  expect(header.includes('; secure')).toBe(secure);
});

test('signing in ends the old session and never adopts an id that the caller brought', async () => {
  const app = await serve();
  const first = (await signIn(app, 'ann')).cookie;
  const second = (await signIn(app, 'bob', first)).cookie;
  const planted = { Cookie: first.Cookie.replace(/=.*/, '=planted') };
  await signIn(app, 'cy', planted);
  expect(await statusOf(app, first)).toBe(401);
  expect(await statusOf(app, planted)).toBe(401);
  expect(await statusOf(app, second)).toBe(200);
});

test('a session ends after 30 days', async () => {
  let time = Date.now();
  const app = await serve({ now: () => time });
  const { cookie } = await signIn(app, 'ann');
  time += SESSION_LIFETIME_MS - 1;
  expect(await statusOf(app, cookie)).toBe(200);
  time += 1;
  expect(await statusOf(app, cookie)).toBe(401);
});

test('a slow request that changes the session cannot bring it back after sign-out', async () => {
  const steps = new EventTarget();
  const slow: Route['handle'] = async ({ session }) => {
    steps.dispatchEvent(new Event('started'));
    await once(steps, 'signed out');
    await session.notePasswordGiven();
    return null;
  };
  const app = await serve({
    routes: [...routes, anyRoute('POST /api/slow', slow, { access: 'user' })],
  });
  const { cookie } = await signIn(app, 'ann');

  const running = app.send('POST /api/slow', cookie);
  await once(steps, 'started');
  const out = await app.send('POST /api/out', cookie);
  steps.dispatchEvent(new Event('signed out'));
  const late = await running;

  expect(out.headers.getSetCookie()).toEqual([expect.stringMatching(/=; .*expires=.* 1970 /)]);
  expect([late.status, late.headers.getSetCookie()]).toEqual([204, []]);
  expect(await statusOf(app, cookie)).toBe(401);
});

test('processes with one secret share sessions; other instances use another cookie', async () => {
  const app = await serve();
  const twin = await serveApp(app.db, { routes });
  const neighbour = await serveApp(app.db, { routes, sessionSecret: 'another secret' });
  const ours = (await signIn(app, 'ann')).cookie;
  const theirs = (await signIn(neighbour, 'bob')).cookie;
  const both = { Cookie: `${theirs.Cookie}; ${ours.Cookie}` };

  expect(await (await twin.send('GET /api/user', both)).json()).toEqual({ user: 'ann' });
  expect(await (await neighbour.send('GET /api/user', both)).json()).toEqual({ user: 'bob' });
});

test('while the database is away, only the routes that need a session fail', async () => {
  const { uri } = await scratchDatabase();
  const { db, close } = await openDatabase(readSettings({ MONGODB_URI: uri }));
  const app = await serveApp(db, { routes });
  const { cookie } = await signIn(app, 'ann');
  await close();

  const refused = await app.send('GET /api/user', cookie);
  expect([refused.status, refused.headers.get('Retry-After')]).toEqual([503, '2']);
  expect((await app.send('GET /api/public', cookie)).status).toBe(200);
});

test('a socket server can tell who calls, from where, and whether they are still in', async () => {
  const app = await serve();
  const { cookie } = await signIn(app, 'ann');
  async function requestWith(headers: Record<string, string>) {
    const [[request]] = await Promise.all([
      once(app.server, 'request') as Promise<[IncomingMessage]>,
      app.send('GET /api/public', headers),
    ]);
    return request;
  }
  const own = await requestWith({ ...cookie, Origin: app.url });
  const foreign = await requestWith({ Origin: 'https://other.example' });

  await expect(app.admitSocket(foreign)).rejects.toMatchObject({ code: 'cross_site' });
  expect((await app.admitSocket(await requestWith({}))).identity).toBeNull();
  const { userId, isLive } = (await app.admitSocket(own)).identity!;
  expect([userId, await isLive()]).toEqual(['ann', true]);
  await app.send('POST /api/out', cookie);
  expect(await isLive()).toBe(false);
});
