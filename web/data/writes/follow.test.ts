import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { IDEMPOTENCY_HEADER, RECEIPT_LIFETIME_MS } from '#shared/client/writes';
import type { UserView } from '#shared/views';
import { api, unauthorized } from '../api/client.ts';
import { queryClient } from '../cache/queryClient.ts';
import { setUser } from '../session/session.ts';
import { resumeWrites } from './follow.ts';
import { notedWrites, noteWrite } from './journal.ts';
import { ANSWER_TIMEOUT_MS } from './outcome.ts';
import { markRead, writeStatus } from './status.ts';

const fetched = vi.fn<(path: string, init: RequestInit) => Promise<Response>>();
const answer = (body: object, status = 200) =>
  fetched.mockResolvedValueOnce(Response.json(body, { status }));
const lose = () => fetched.mockRejectedValueOnce(new TypeError('Failed to fetch'));
const hang = () =>
  fetched.mockImplementationOnce(
    (_, { signal }) =>
      new Promise((_, reject) =>
        signal!.addEventListener('abort', () => reject(new Error('Late'))),
      ),
  );
const paths = () => fetched.mock.calls.map(([path]) => path);
const keyOf = (call: number) =>
  new Headers(fetched.mock.calls[call]![1].headers).get(IDEMPOTENCY_HEADER);
const makeKey = (signal?: AbortSignal) =>
  api.call('POST /api/keys', { name: 'Bot', scope: 'read' }, { signal });
const MADE = { state: 'answered', status: 200, body: { key: 'secret' } };
const SIGNED_OUT = { code: 'unauthorized', message: 'Unauthorized' };

/** Its entries are its only enumerable properties, as a browser's are. */
class MemoryStorage {
  [name: string]: unknown;
  getItem(name: string) {
    return this[name] ?? null;
  }
  setItem(name: string, value: string) {
    this[name] = value;
  }
  removeItem(name: string) {
    Reflect.deleteProperty(this, name);
  }
}

beforeEach(async () => {
  vi.stubGlobal('fetch', fetched.mockReset());
  vi.stubGlobal('localStorage', new MemoryStorage());
  await setUser({ id: 'ada' } as UserView);
  vi.useFakeTimers();
});
afterEach(() => {
  writeStatus().unread.forEach(markRead);
  vi.useRealTimers();
  vi.unstubAllGlobals();
  queryClient.clear();
});

test('the key is stored before sending, with nothing that was typed', async () => {
  let atSending = '';
  fetched.mockImplementationOnce(() => {
    atSending = JSON.stringify(localStorage);
    return Promise.resolve(new Response(null, { status: 204 }));
  });
  await api.call('POST /api/user/password', { password: 'old secret', newPassword: 'new secret' });
  expect(atSending).toContain(keyOf(0));
  expect(atSending).not.toContain('secret');
  expect(notedWrites()).toEqual([]);
});

test('a double click is one write, and the same wish later is another', async () => {
  answer({ key: 'first' });
  answer({ key: 'second' });
  expect(await Promise.all([makeKey(), makeKey()])).toEqual([{ key: 'first' }, { key: 'first' }]);
  expect(await makeKey()).toEqual({ key: 'second' });
  expect(keyOf(1)).not.toBe(keyOf(0));
});

test('a write that hangs is looked up until its end is known, and never sent again', async () => {
  hang();
  lose();
  answer({ state: 'running' });
  answer(MADE);
  const making = makeKey();
  await vi.advanceTimersByTimeAsync(ANSWER_TIMEOUT_MS);
  expect(writeStatus().unanswered).toMatchObject([{ route: 'POST /api/keys' }]);
  await expect(api.call('POST /api/keys', { name: 'Again', scope: 'read' })).rejects.toThrow(
    'There is no answer yet about your new API key, so nothing more was sent.',
  );

  await vi.runAllTimersAsync();
  expect(await making).toEqual({ key: 'secret' });
  expect(paths()).toEqual(['/api/keys', ...Array<string>(3).fill('/api/writes/outcome')]);
  expect(writeStatus()).toEqual({ unanswered: [], unread: [] });
});

test.for([
  [{ state: 'cancelled' }, '503: Busy'],
  [{ state: 'interrupted' }, 'cannot tell whether this went through'],
  [{ state: 'answered', status: 409, body: { message: 'Too many keys' } }, '409: Too many keys'],
] as const)(
  'a 503 is not taken for a failure until the look-up says %j',
  async ([outcome, said]) => {
    answer({ code: 'unavailable', message: 'Busy' }, 503);
    answer(outcome);
    await expect(makeKey()).rejects.toThrow(said);
  },
);

test('an end outlasts its session, and only its own account looks it up', async () => {
  lose();
  answer(SIGNED_OUT, 401);
  await expect(makeKey()).rejects.toThrow('Log in again');

  resumeWrites('bob');
  answer(MADE);
  resumeWrites('ada');
  resumeWrites('ada');
  await vi.runAllTimersAsync();
  expect(paths()).toHaveLength(3);
  expect(writeStatus().unread).toMatchObject([{ outcome: MADE }]);
  expect(JSON.stringify(localStorage)).toContain(keyOf(0));
  expect(JSON.stringify(localStorage)).not.toContain('secret');
});

test("the next account's same wish is not given the first one's answer", async () => {
  let answerAda: (response: Response) => void = () => undefined;
  fetched.mockReturnValueOnce(new Promise((resolve) => (answerAda = resolve)));
  const adas = makeKey();
  await vi.advanceTimersByTimeAsync(1);
  const switching = setUser({ id: 'bob' } as UserView);
  await vi.advanceTimersByTimeAsync(1);
  await switching;
  answer({ key: 'of Bob' });
  const bobs = makeKey();
  answerAda(Response.json({ key: 'of Ada' }));
  expect([await adas, await bobs]).toEqual([{ key: 'of Ada' }, { key: 'of Bob' }]);
});

test('a secret whose form has gone is left for the app to show', async () => {
  answer({ key: 'secret' });
  await makeKey(AbortSignal.abort());
  expect(writeStatus().unread).toMatchObject([{ outcome: MADE }]);
});

test('a write older than any receipt is not said to have failed', async () => {
  const sentAt = Date.now() - RECEIPT_LIFETIME_MS;
  noteWrite({ key: 'old', route: 'POST /api/orders', accountId: 'ada', sentAt });
  answer({ state: 'cancelled' });
  resumeWrites('ada');
  await vi.runAllTimersAsync();
  expect(writeStatus().unread).toMatchObject([{ outcome: { state: 'interrupted' } }]);
});

test('nobody is signed out while the answer that holds their new session is looked up', async () => {
  const announced = vi.fn();
  onTestFinished(unauthorized.subscribe(announced));
  hang();
  answer(SIGNED_OUT, 401);
  answer({ ...MADE, body: { recoveryCodes: ['one'] } });
  answer({ cash: '5' });
  const turningOn = api.call('POST /api/user/two-factor/on', { code: '123456' });
  await vi.advanceTimersByTimeAsync(1);
  const reading = api.call('GET /api/portfolio');
  await vi.runAllTimersAsync();
  expect([await turningOn, await reading]).toEqual([{ recoveryCodes: ['one'] }, { cash: '5' }]);
  expect(announced).not.toHaveBeenCalled();
});
