import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { checkProof } from '../../../shared/custody/sum-tree.ts';
import { toDecimal } from '../../../shared/money.ts';
import { DAY, HOUR } from '../../../shared/time.ts';
import { Authenticator } from '../../../testing/authenticator.ts';
import { Agent, PASSWORD, refusal, usd, useHunch, type Trader } from '../../../testing/hunch.ts';
import { useMailbox } from '../../../testing/mailbox.ts';
import { readExcludedUntil } from '../../controls/index.ts';
import { ROOT_MEMO_JOB } from '../../reserves/memos.ts';
import { latestRoot, publishRoot } from '../../reserves/publish.ts';
import { sha256 } from '../../reserves/tree.ts';
import { emailChangeJob } from './change.ts';

const mailbox = useMailbox();
const hunch = useHunch({
  skippedJobs: ['publish-reserves', ROOT_MEMO_JOB],
  env: Object.assign(mailbox.env, { HUNCH_NEW_WALLET_WAIT_SECONDS: '86400' }),
});

const newAddress = () => `${randomUUID()}@example.com`;
const ask = (trader: Trader, email: string, password = PASSWORD) =>
  trader.call('POST /api/user/email/change', { email, password });
const tokenFor = async (to: string, subject = /new email/) =>
  (await mailbox.take(to, subject)).link!.hash.slice(1);
const confirm = (trader: Agent, token: string) =>
  trader.call('POST /api/user/email/change/confirmation', { token });
const emailOf = async (trader: Trader) => (await trader.call('GET /api/auth/user')).email;

async function pass(milliseconds: number) {
  hunch.advanceClock(milliseconds);
  const excludedUntil = (id: string) => readExcludedUntil(hunch.deps.db, id);
  await emailChangeJob({ ...hunch.deps, excludedUntil }).run(new AbortController().signal);
}

test('an account with money moves once the new address has answered and the old one has had its day', async () => {
  const [ann, email] = [await hunch.signUp({ cash: usd(5) }), newAddress()];
  const former = ann.user.email;
  await publishRoot(hunch.deps);
  await ask(ann, ` ${email.toUpperCase()} `);
  expect((await mailbox.take(former, /was requested/)).text).toContain(email);
  const { change } = await confirm(ann, await tokenFor(email));
  expect(change).toMatchObject({ email, awaitsLink: false });
  await pass(DAY - 10 * 60_000);
  expect(await emailOf(ann)).toBe(former);
  await hunch.visitor.call('POST /api/auth/reset/request', { email: former });
  const token = await tokenFor(former, /Reset/);

  await pass(11 * 60_000);
  await mailbox.take(former, /was changed/);
  const { pieces, formerEmail } = await ann.call('GET /api/reserves/proof');
  const root = (await latestRoot(hunch.deps.db))!;
  const published = { ...root, total: toDecimal(root.total) };
  const owner = { id: ann.user.id, email: former };
  expect(formerEmail).toBe(former);
  expect(checkProof(sha256, published, owner, pieces)).toEqual({ is: 'included', balance: usd(5) });
  const logIn = (as: string) =>
    new Agent(hunch).call('POST /api/auth/login', { email: as, password: PASSWORD });
  expect(await logIn(email)).toMatchObject({ id: ann.user.id, emailVerified: true });
  expect(await refusal(logIn(former))).toMatchObject({ code: 'invalid_credentials' });
  const reset = new Agent(hunch).call('POST /api/auth/reset', { token, newPassword: PASSWORD });
  expect(await refusal(reset)).toMatchObject({ code: 'link_expired' });
});

test('a session is not enough, and the old address can stop a thief who has the password', async () => {
  const [ann, guarded, email] = [
    await hunch.signUp({ cash: usd(5) }),
    await hunch.signUp(),
    newAddress(),
  ];
  const thief = ann.via(hunch);
  expect(await refusal(ask(thief, email, 'only a guess'))).toMatchObject({
    code: 'wrong_password',
  });
  await Authenticator.of(hunch, guarded);
  expect(await refusal(ask(guarded, email))).toMatchObject({ code: 'code_required' });

  await ask(thief, email);
  await confirm(thief, await tokenFor(email));
  await ann.call('POST /api/auth/reset/request', { email: ann.user.email });
  const token = await tokenFor(ann.user.email, /Reset/);
  await ann.call('POST /api/auth/reset', { token, newPassword: 'one that is new' });
  await pass(2 * DAY);
  expect(await emailOf(ann)).toBe(ann.user.email);
});

test('a link works only for its own account and its own address', async () => {
  const [ann, stranger, typo, email] = [
    await hunch.signUp(),
    await hunch.signUp(),
    newAddress(),
    newAddress(),
  ];
  await ask(ann, typo);
  const mistyped = await tokenFor(typo);
  expect(await refusal(confirm(stranger, mistyped))).toMatchObject({ code: 'link_expired' });
  await ask(ann, email);
  expect(await refusal(confirm(ann, mistyped))).toMatchObject({ code: 'link_expired' });
  await pass(HOUR);
  expect(await emailOf(ann)).toBe(ann.user.email);
  expect(await confirm(ann, await tokenFor(email))).toEqual({ change: null });
  expect(await emailOf(ann)).toBe(email);
});

test('only the reader of an address learns that it has an account', async () => {
  const [ann, { email }] = [await hunch.signUp(), (await hunch.signUp()).user];
  expect(await ask(ann, email)).toEqual({ change: { email, awaitsLink: true, waitsUntil: null } });
  expect(await refusal(confirm(ann, await tokenFor(email)))).toMatchObject({ code: 'email_taken' });
  expect(await emailOf(ann)).toBe(ann.user.email);
});

test('a self-exclusion keeps the address from a new account until it ends', async () => {
  const [ann, email] = [await hunch.signUp(), newAddress()];
  await ask(ann, email);
  await ann.call('POST /api/user/limits/exclusion', { days: 3, password: PASSWORD });

  const { change } = await confirm(ann, await tokenFor(email));
  expect(Date.parse(change?.waitsUntil ?? '')).toBeGreaterThan(hunch.deps.now() + 2 * DAY);
  await pass(2 * DAY);
  expect(await emailOf(ann)).toBe(ann.user.email);
  await pass(DAY);
  expect(await emailOf(ann)).toBe(email);
});

test('with no mail, the wait alone guards the change, and the address is not verified', async () => {
  const [ann, bob, email] = [await hunch.signUp(), await hunch.signUp(), newAddress()];
  // No setting turns mail off in practice mode.
  hunch.deps.mail.delivery = 'off';
  expect((await ask(ann, email)).change).toMatchObject({ awaitsLink: false });
  expect((await ask(bob, newAddress())).change?.waitsUntil).toEqual(expect.any(String));
  await bob.call('DELETE /api/user/email/change');
  await pass(DAY + HOUR);
  expect(await ann.call('GET /api/auth/user')).toMatchObject({ email, emailVerified: false });
  expect(await emailOf(bob)).toBe(bob.user.email);
});
