import { expect, test } from 'vitest';
import { LINK_LIFETIME_MINUTES } from '../../../shared/accounts/account-safety.ts';
import { MINUTE } from '../../../shared/time.ts';
import { Agent, PASSWORD, refusal, useHunch, usd, type Trader } from '../../../testing/hunch.ts';
import { Listener } from '../../../testing/listener.ts';
import { useMailbox } from '../../../testing/mailbox.ts';
import { mailLink, MAX_OPEN_LINKS } from '../email/links.ts';
import { links } from '../tables.ts';
import { askForReset } from './new-password.ts';

const mailbox = useMailbox();
const hunch = useHunch({ env: mailbox.env });
const newPassword = 'a new and better password';

const codeOf = async (call: Promise<unknown>) => (await refusal(call)).code;
const statusOf = async (agent: Agent) => (await agent.fetch('/api/portfolio')).status;
const reset = (token: string, agent = new Agent(hunch)) =>
  agent.call('POST /api/auth/reset', { token, newPassword });

async function logIn({ user }: Trader, password = PASSWORD, agent = new Agent(hunch)) {
  await agent.call('POST /api/auth/login', { email: user.email, password });
  return agent;
}

async function tokenFor({ user }: Trader, subject: RegExp) {
  return (await mailbox.take(user.email, subject)).link!.hash.slice(1);
}

async function resetToken(trader: Trader) {
  await hunch.visitor.call('POST /api/auth/reset/request', { email: trader.user.email });
  return tokenFor(trader, /^Reset/);
}

async function program(trader: Trader) {
  const { key } = await trader.call('POST /api/keys', { name: 'bot', scope: 'trade' });
  const headers = { Authorization: `Bearer ${key}` };
  return async () => (await new Agent(hunch).fetch('/api/portfolio', { headers })).status;
}

test('a change ends other sessions, copies of the cookie, sockets everywhere, keys and links', async () => {
  const ann = await hunch.signUp({ cash: usd(1) });
  const copy = ann.via(hunch);
  const elsewhere = await logIn(ann, PASSWORD, new Agent(await hunch.sibling()));
  const sockets = await Promise.all([Listener.connect(copy), Listener.connect(elsewhere)]);
  const [keyStatus, token] = await Promise.all([program(ann), resetToken(ann)]);
  const change = (password: string, newPassword: string) =>
    ann.call('POST /api/user/password', { password, newPassword });

  expect(await codeOf(change('a guess', newPassword))).toBe('wrong_password');
  expect((await refusal(change(PASSWORD, 'short'))).fields.newPassword).toMatch(/at least 8/);
  expect(await statusOf(elsewhere)).toBe(200);
  await change(PASSWORD, newPassword);

  expect(await Promise.all([ann, copy, elsewhere].map(statusOf))).toEqual([200, 401, 401]);
  expect(await keyStatus()).toBe(401);
  expect(await codeOf(reset(token))).toBe('link_expired');
  expect(await codeOf(logIn(ann))).toBe('invalid_credentials');
  await logIn(ann, newPassword);
  await mailbox.take(ann.user.email, /password was changed/);
  await expect.poll(() => sockets.map(({ closeCode }) => closeCode)).toEqual([4001, 4001]);
});

test('a change can keep the API keys', async () => {
  const ann = await hunch.signUp();
  const keyStatus = await program(ann);
  await ann.call('POST /api/user/password', { password: PASSWORD, newPassword, keepApiKeys: true });
  expect(await keyStatus()).toBe(200);
});

test('no login with the old password that runs beside a change outlives it', async () => {
  const ann = await hunch.signUp();
  const thieves: Agent[] = [];
  const keepLoggingIn = async () => {
    for (let tries = 0; tries < 50; tries += 1) thieves.push(await logIn(ann));
  };
  const racing = Promise.allSettled([keepLoggingIn(), keepLoggingIn(), keepLoggingIn()]);
  await ann.call('POST /api/user/password', { password: PASSWORD, newPassword });
  await racing;
  expect(await Promise.all(thieves.map(statusOf))).not.toContain(200);
  expect(await ann.call('GET /api/user/sessions')).toHaveLength(1);
});

test('a reset link works once, signs in, verifies the address and shuts all others out', async () => {
  const ann = await hunch.signUp();
  const keyStatus = await program(ann);
  const [first, second] = [await resetToken(ann), await resetToken(ann)];
  expect(JSON.stringify(await links(hunch.deps.db).find().lean())).not.toContain(first);
  expect(await codeOf(reset(await tokenFor(ann, /^Verify/)))).toBe('link_expired');

  const agents = [new Agent(hunch), new Agent(hunch)];
  await Promise.allSettled(agents.map((agent) => reset(first, agent)));
  expect((await Promise.all(agents.map(statusOf))).sort()).toEqual([200, 401]);
  expect([await statusOf(ann), await keyStatus()]).toEqual([401, 401]);
  expect(await codeOf(reset(second))).toBe('link_expired');
  const again = await logIn(ann, newPassword);
  expect((await again.call('GET /api/auth/user')).emailVerified).toBe(true);
  await mailbox.take(ann.user.email, /password was reset/);
});

test('a reset link expires', async () => {
  const token = await resetToken(await hunch.signUp());
  hunch.advanceClock(LINK_LIFETIME_MINUTES.reset * MINUTE);
  expect(await codeOf(reset(token))).toBe('link_expired');
});

test('asking for a reset answers alike for any address, and the link ignores a claimed host', async () => {
  const { email } = (await hunch.signUp()).user;
  const proxied = await hunch.sibling({ env: { ...mailbox.env, HUNCH_TRUSTED_PROXIES: '1' } });
  for (const typed of ['nobody@example.com', ` ${email.toUpperCase()} `]) {
    const claim = { 'X-Forwarded-Host': 'thief.example' };
    const answer = await proxied.visitor.post('/api/auth/reset/request', { email: typed }, claim);
    expect([answer.status, await answer.text()]).toEqual([204, '']);
  }
  const { link } = await mailbox.take(email, /^Reset/);
  expect(link!.href.split('#')[0]).toBe(`${proxied.url}/reset-password`);
  expect(mailbox.unread.flatMap(({ recipients }) => recipients)).not.toContain(
    'nobody@example.com',
  );
});

test('with no mail on a real cluster, asking says so', () => {
  const deps = { ...hunch.deps, mail: { ...hunch.deps.mail, delivery: 'off' as const } };
  expect(() => askForReset(deps, 'ann@example.com')).toThrow('Mail is not set up');
});

test("sign-up's link verifies the address once, and few can be open", async () => {
  const ann = await hunch.signUp();
  const ask = () => ann.call('POST /api/user/email/verification');
  for (let open = 1; open < MAX_OPEN_LINKS; open += 1) await ask();
  expect(await codeOf(ask())).toBe('limit_reached');
  expect(await mailLink(hunch.deps, ann.user, 'reset')).toBe(true);

  const token = await tokenFor(ann, /^Verify/);
  const verify = () => hunch.visitor.call('POST /api/auth/verify', { token });
  expect(ann.user.emailVerified).toBe(false);
  await verify();
  expect((await ann.call('GET /api/auth/user')).emailVerified).toBe(true);
  expect(await codeOf(verify())).toBe('link_expired');
});
