import { expect, test } from 'vitest';
import { sessionRows } from '../../../http/sessions.ts';
import { Agent, PASSWORD, refusal, useHunch, type Trader } from '../../../testing/hunch.ts';
import { describeDevice } from './devices.ts';

const hunch = useHunch();
const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1';

const statusOf = async (agent: Agent) => (await agent.fetch('/api/auth/user')).status;

async function logIn({ user }: Trader) {
  const agent = new Agent(hunch);
  const credentials = { email: user.email, password: PASSWORD };
  await agent.post('/api/auth/login', credentials, { 'User-Agent': IPHONE });
  return agent;
}

test("an account lists its sessions, and ends one or all the others, but nobody else's", async () => {
  const [ann, bob] = await Promise.all([hunch.signUp(), hunch.signUp()]);
  const [tablet, phone] = [await logIn(ann), await logIn(ann)];
  const listed = await ann.call('GET /api/user/sessions');
  expect(listed).toMatchObject([
    { current: false, device: 'Safari on iPhone', address: '127.0.0.1', signedInWith: 'password' },
    { current: false },
    { current: true },
  ]);

  const { id } = listed[0]!;
  expect((await refusal(bob.call('DELETE /api/user/sessions/:id', { id }))).status).toBe(404);
  await ann.call('DELETE /api/user/sessions/:id', { id });
  expect(await Promise.all([phone, tablet].map(statusOf))).toEqual([401, 200]);
  await ann.call('POST /api/user/sessions/end-others');
  expect(await Promise.all([tablet, ann, bob].map(statusOf))).toEqual([401, 200, 200]);
});

test('a session from before devices were recorded is listed too', async () => {
  const ann = await hunch.signUp();
  const $unset = { provedBy: 1, userAgent: 1, address: 1 };
  await sessionRows(hunch.deps.db).updateOne({ userId: ann.user.id }, { $unset });
  expect(await ann.call('GET /api/user/sessions')).toMatchObject([
    { current: true, device: null, address: null, signedInWith: null },
  ]);
});

test('a removed wallet loses its sessions and its way in, and can be proven by another', async () => {
  const [ann, bob, wallet] = await Promise.all([hunch.signUp(), hunch.signUp(), hunch.wallet()]);
  const walletAddress = wallet.address;
  await ann.call('POST /api/user/wallet', { walletAddress });
  await ann.prove(wallet);
  const holder = new Agent(hunch);
  async function signIn() {
    const { message } = await holder.call('POST /api/auth/wallet/challenge', { walletAddress });
    const signature = wallet.signMessage(message);
    return holder.call('POST /api/auth/wallet', { walletAddress, signature });
  }
  const remove = (agent: Agent, password?: string) =>
    agent.call('POST /api/user/wallet/removal', { walletAddress, password });
  await signIn();
  const phone = await logIn(ann);

  await remove(bob, PASSWORD);
  expect((await refusal(remove(holder))).code).toBe('password_required');
  expect((await remove(ann, PASSWORD)).wallets).toEqual([]);
  expect(await Promise.all([holder, phone].map(statusOf))).toEqual([401, 200]);
  expect((await refusal(signIn())).code).toBe('invalid_credentials');
  await bob.prove(wallet);
  expect((await signIn()).id).toBe(bob.user.id);
});

test.each([
  ['Mozilla/5.0 (Windows NT 10.0) Chrome/126.0 Safari/537.36 Edg/126.0', 'Edge on Windows'],
  ['Mozilla/5.0 (Linux; Android 10; K) Chrome/126.0 Mobile Safari/537.36', 'Chrome on Android'],
  ['curl/8.5.0', 'curl'],
  ['<script>', null],
])('%s is described as %s', (userAgent, description) => {
  expect(describeDevice(userAgent)).toBe(description);
});
