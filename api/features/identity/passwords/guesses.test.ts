import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE } from '../../../shared/time.ts';
import { Agent, PASSWORD, useHunch } from '../../../testing/hunch.ts';
import { MAX_GUESSES_FROM_ONE_SOURCE, MAX_GUESSES_IN_ALL } from './guesses.ts';
import { requirePassword } from './passwords.ts';

const hunch = useHunch({ env: { HUNCH_RATE_LIMITS: 'on', HUNCH_TRUSTED_PROXIES: '1' } });

const logIn = (email: string, password: string, from = '10.0.0.1', server = hunch) =>
  new Agent(server).post('/api/auth/login', { email, password }, { 'X-Forwarded-For': from });

async function statusesOf(count: number, attempt: (n: number) => Promise<Response>) {
  const responses = await Promise.all(Array.from({ length: count }, (_, n) => attempt(n)));
  return responses.map(({ status }) => status).sort();
}

test('a burst of guesses gets ten tries, and the owner can still log in from elsewhere', async () => {
  const { email } = (await hunch.signUp()).user;
  for (const guessedAt of [email, 'nobody@example.com']) {
    expect(await statusesOf(25, () => logIn(guessedAt, 'a guess'))).toEqual([
      ...Array<number>(MAX_GUESSES_FROM_ONE_SOURCE).fill(401),
      ...Array<number>(15).fill(429),
    ]);
  }
  const locked = await logIn(email, PASSWORD);
  expect(locked.status).toBe(429);
  expect(Number(locked.headers.get('Retry-After'))).toBeGreaterThan(600);
  expect((await logIn(email, PASSWORD, '10.0.0.2')).status).toBe(200);
});

test('guesses from many addresses are limited too, but cannot hold up a withdrawal', async () => {
  const { id, email } = (await hunch.signUp()).user;
  const statuses = await statusesOf(MAX_GUESSES_IN_ALL + 1, (n) =>
    logIn(email, 'a guess', `10.0.1.${n}`),
  );
  expect(statuses.slice(-2)).toEqual([401, 429]);
  await expect(requirePassword(hunch.deps, id, PASSWORD)).resolves.toBeUndefined();
});

test('another process knows of the guesses, until their window ends', async () => {
  const sibling = await hunch.sibling({
    env: { HUNCH_RATE_LIMITS: 'on', HUNCH_TRUSTED_PROXIES: '1' },
  });
  const { email } = (await hunch.signUp()).user;
  await statusesOf(MAX_GUESSES_FROM_ONE_SOURCE, () => logIn(email, 'a guess'));
  expect((await logIn(email, PASSWORD, '10.0.0.1', sibling)).status).toBe(429);
  vi.setSystemTime(Date.now() + 15 * MINUTE);
  onTestFinished(() => void vi.useRealTimers());
  expect((await logIn(email, PASSWORD, '10.0.0.1', sibling)).status).toBe(200);
});

test('right passwords are never counted, however many come at once', async () => {
  const { email } = (await hunch.signUp()).user;
  expect(await statusesOf(15, () => logIn(email, PASSWORD))).toEqual(Array(15).fill(200));
});

test('a signed-in caller cannot go on guessing either', async () => {
  const { id } = (await hunch.signUp()).user;
  const attempt = (password: string) => expect(requirePassword(hunch.deps, id, password)).rejects;
  for (let made = 0; made < MAX_GUESSES_FROM_ONE_SOURCE; made += 1) {
    await attempt('a guess').toMatchObject({ code: 'wrong_password' });
  }
  await attempt(PASSWORD).toMatchObject({ code: 'rate_limited' });
});
