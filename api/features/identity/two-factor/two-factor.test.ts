import { expect, test } from 'vitest';
import { MINUTE } from '../../../shared/time.ts';
import { Authenticator, codeAt, STEP_MS } from '../../../testing/authenticator.ts';
import { Agent, PASSWORD, refusal, useHunch, usd, type Trader } from '../../../testing/hunch.ts';
import { useMailbox } from '../../../testing/mailbox.ts';
import { users } from '../tables.ts';
import { FREE_GUESSES, RECOVERY_CODES } from './codes.ts';
import { SETUP_LIFETIME_MS } from './commands.ts';

const mailbox = useMailbox();
const hunch = useHunch({ env: mailbox.env });
const password = PASSWORD;

const logIn = ({ user }: Trader, code?: string, agent = new Agent(hunch)) =>
  agent.call('POST /api/auth/login', { email: user.email, password, code });
const codeOf = async (call: Promise<unknown>) => (await refusal(call)).code;

async function guarded(cash = 0n) {
  const ann = await hunch.signUp({ cash });
  return { ann, app: await Authenticator.of(hunch, ann) };
}

test("the tests' authenticator gives the codes of RFC 6238", () => {
  const secret = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';
  expect([codeAt(secret, 59_000), codeAt(secret, 1_111_111_109_000)]).toEqual(['287082', '081804']);
});

test('turning codes on needs the password and a first code, and ends other sessions', async () => {
  const ann = await hunch.signUp();
  const other = new Agent(hunch);
  await logIn(ann, undefined, other);
  const setUp = (password: string) => ann.call('POST /api/user/two-factor/setup', { password });
  const turnOn = (code: string, as: Agent = ann) =>
    as.call('POST /api/user/two-factor/on', { code });
  expect(await codeOf(setUp('a guess'))).toBe('wrong_password');

  const abandoned = new Authenticator(hunch, (await setUp(password)).secret);
  hunch.advanceClock(SETUP_LIFETIME_MS);
  expect(await codeOf(turnOn(abandoned.next()))).toBe('setup_expired');

  const { secret, uri } = await setUp(password);
  const app = new Authenticator(hunch, secret);
  expect(uri).toMatch(new RegExp(`^otpauth://totp/.*secret=${secret}`));
  expect(await codeOf(turnOn(app.wrong()))).toBe('wrong_code');
  expect(await codeOf(turnOn(app.next(), other))).toBe('setup_expired');
  expect((await logIn(ann)).twoFactor).toBeNull();

  const first = app.next();
  const { recoveryCodes } = await turnOn(first);
  expect(new Set(recoveryCodes).size).toBe(RECOVERY_CODES);
  expect(await codeOf(other.call('GET /api/auth/user'))).toBe('unauthorized');
  expect(await codeOf(logIn(ann, first))).toBe('wrong_code');
  expect(await codeOf(setUp(password))).toBe('two_factor_on');
  await mailbox.take(ann.user.email, /codes are on/);

  const stored = JSON.stringify(await users(hunch.deps.db).findById(ann.user.id).lean());
  for (const kept of [secret, ...recoveryCodes]) {
    expect(stored).not.toMatch(new RegExp(kept.replaceAll('-', '-?')));
  }
});

test('a login needs a code, as people type it, which works once in any process', async () => {
  const { ann, app } = await guarded();
  const visitor = new Agent(hunch);
  expect(await codeOf(logIn(ann, undefined, visitor))).toBe('code_required');
  expect(await codeOf(logIn(ann, ' ', visitor))).toBe('code_required');
  expect(visitor.cookie).toBe('');
  expect((await refusal(logIn(ann, '12345'))).fields.code).toMatch(/6 digits/);

  const code = app.next();
  const guess = { email: ann.user.email, password: 'a guess', code };
  expect(await codeOf(visitor.call('POST /api/auth/login', guess))).toBe('invalid_credentials');
  const spaced = ` ${code.slice(0, 3)} ${code.slice(3)}\n`;
  const elsewhere = new Agent(await hunch.sibling());
  const both = await Promise.allSettled([logIn(ann, spaced), logIn(ann, spaced, elsewhere)]);
  expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);

  hunch.advanceClock(10 * STEP_MS);
  const drifted = (steps: number) => codeAt(app.secret, hunch.deps.now() + steps * STEP_MS);
  expect(await codeOf(logIn(ann, drifted(-2)))).toBe('wrong_code');
  expect((await logIn(ann, drifted(1))).id).toBe(ann.user.id);
});

test('a burst of guesses through two processes gets five tries, then ever fewer', async () => {
  const { ann, app } = await guarded();
  const servers = [hunch, await hunch.sibling({ env: mailbox.env })];
  const burst = Array.from({ length: 12 }, (_, n) =>
    codeOf(logIn(ann, app.wrong(), new Agent(servers[n % 2]!))),
  );
  const codes = await Promise.all(burst);
  expect(codes.filter((code) => code === 'wrong_code')).toHaveLength(FREE_GUESSES);
  expect(codes.filter((code) => code === 'rate_limited')).toHaveLength(12 - FREE_GUESSES);
  await mailbox.take(ann.user.email, /Wrong two-factor codes/);

  hunch.advanceClock(MINUTE);
  expect(await codeOf(logIn(ann, app.wrong()))).toBe('wrong_code');
  const locked = await refusal(logIn(ann, app.next()));
  expect([locked.status, locked.retryAfterSeconds! > 60]).toEqual([429, true]);

  const typed = app.recoveryCodes[0]!.toUpperCase().replaceAll('-', ' ').replaceAll('0', 'O');
  expect((await logIn(ann, typed)).twoFactor).toEqual({ recoveryCodesLeft: RECOVERY_CODES - 1 });
  expect(await codeOf(logIn(ann, typed))).toBe('wrong_code');
  expect((await logIn(ann, app.next())).id).toBe(ann.user.id);
  await mailbox.take(ann.user.email, /recovery code was used/);
});

test('signing in with a wallet needs a code, and the signature can be sent again', async () => {
  const { ann, app } = await guarded();
  const wallet = await hunch.wallet();
  await ann.prove(wallet);
  const agent = new Agent(hunch);
  const walletAddress = wallet.address;
  const { message } = await agent.call('POST /api/auth/wallet/challenge', { walletAddress });
  const signature = wallet.signMessage(message);
  const signIn = (code?: string) =>
    agent.call('POST /api/auth/wallet', { walletAddress, signature, code });

  expect(await codeOf(signIn())).toBe('code_required');
  expect(await codeOf(signIn(app.wrong()))).toBe('wrong_code');
  expect((await signIn(app.next())).id).toBe(ann.user.id);
  expect(await codeOf(signIn(app.next()))).toBe('invalid_credentials');
});

test('a reset and a change of password need a code, and leave codes on', async () => {
  const { ann, app } = await guarded();
  const { email } = ann.user;
  const change = { password, newPassword: 'another password' };
  expect(await codeOf(ann.call('POST /api/user/password', change))).toBe('code_required');
  await ann.call('POST /api/user/password', { ...change, code: app.next() });

  await hunch.visitor.call('POST /api/auth/reset/request', { email });
  const token = (await mailbox.take(email, /^Reset/)).link!.hash.slice(1);
  const reset = (code?: string) =>
    new Agent(hunch).call('POST /api/auth/reset', { token, newPassword: password, code });
  expect(await codeOf(reset())).toBe('code_required');
  expect(await codeOf(reset(app.wrong()))).toBe('wrong_code');
  await reset(app.next());
  expect(await codeOf(logIn(ann))).toBe('code_required');
});

test('a withdrawal needs a code, which pays for its retries and for nothing else', async () => {
  const { ann, app } = await guarded(usd(10));
  const wallet = await hunch.wallet();
  await ann.prove(wallet);
  const request = { walletAddress: wallet.address, amount: '2', password };
  const withdraw = (id: string, code?: string) =>
    ann.call('POST /api/withdrawals', { ...request, id, code });

  expect(await codeOf(withdraw('a'))).toBe('code_required');
  expect(await codeOf(withdraw('a', app.wrong()))).toBe('wrong_code');
  const code = app.next();
  await Promise.all([withdraw('a', code), withdraw('a', code)]);
  expect(await codeOf(withdraw('b', code))).toBe('wrong_code');
  await logIn(ann, app.next());
  expect((await withdraw('a', code)).id).toBe('a');
  expect(await ann.cash()).toBe(usd(8));
});

test('new recovery codes replace the old, and turning off needs both factors', async () => {
  const { ann, app } = await guarded();
  const renewal = { password, code: app.next() };
  const { recoveryCodes } = await ann.call('POST /api/user/two-factor/recovery-codes', renewal);
  const turnOff = (password: string, code: string) =>
    ann.call('POST /api/user/two-factor/off', { password, code });

  expect(await codeOf(turnOff(password, app.recoveryCodes[0]!))).toBe('wrong_code');
  expect(await codeOf(turnOff('a guess', recoveryCodes[0]!))).toBe('wrong_password');
  await turnOff(password, recoveryCodes[0]!);
  expect((await logIn(ann)).twoFactor).toBeNull();
  expect(await codeOf(turnOff(password, app.next()))).toBe('two_factor_off');
  await mailbox.take(ann.user.email, /codes are off/);
});
