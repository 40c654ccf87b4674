import { describe, expect, test } from 'vitest';
import { TABLES } from '../../../platform/db/tables.ts';
import type { Endpoint } from '../../../shared/endpoints/endpoint.ts';
import { endpoints } from '../../../shared/endpoints/index.ts';
import { Authenticator } from '../../../testing/authenticator.ts';
import { Agent, PASSWORD, refusal, useHunch, usd, type Trader } from '../../../testing/hunch.ts';
import { useMailbox } from '../../../testing/mailbox.ts';
import { Passkey } from '../../../testing/passkey.ts';
import { placesIn } from '../../../testing/table/inputs.ts';
import { withdrawer } from '../../../testing/withdrawer.ts';
import { PASSWORD_IS_RECENT_MS } from '../reauthentication.ts';
import { users } from '../tables.ts';
import { PASSKEY_CHALLENGE_LIFETIME_MS } from './challenges.ts';
import { MAX_PASSKEYS } from './commands.ts';
import { relyingPartyAt } from './relying-party.ts';

const SITE = 'https://hunch.example';
const mailbox = useMailbox();
const hunch = useHunch({ env: Object.assign(mailbox.env, { HUNCH_PUBLIC_URL: SITE }) });
const password = PASSWORD;
const newPassword = 'another long password';

const codeOf = async (call: Promise<unknown>) => (await refusal(call)).code;
const isSignedIn = (agent: Agent) => agent.call('GET /api/auth/user').then(Boolean, () => false);
const signsIn = (passkey: Passkey) => passkey.signIn(new Agent(hunch)).then(Boolean, () => false);
const addTo = (owner: Agent) => new Passkey(SITE).addTo(owner);

async function withPasskey() {
  const ann = await hunch.signUp();
  return { ann, passkey: await addTo(ann) };
}

async function otherSession({ user }: Trader) {
  const agent = new Agent(hunch);
  await agent.call('POST /api/auth/login', { email: user.email, password });
  return agent;
}

test('passkeys are for a name with https, or localhost', async () => {
  const can = ['https://a.example:8443', 'http://localhost:5000', 'http://hunch.localhost'];
  expect(can.map((site) => relyingPartyAt(site)?.id)).toEqual([
    'a.example',
    'localhost',
    'hunch.localhost',
  ]);
  const cannot = ['http://a.example', 'http://127.0.0.1', 'https://10.0.0.1', 'https://[::1]', ''];
  expect(cannot.filter(relyingPartyAt)).toEqual([]);
  expect((await hunch.visitor.call('GET /api/site')).passkeyOrigin).toBe(SITE);
});

describe('adding one', () => {
  test('takes the password and code even just after a login, and alerts the owner', async () => {
    const ann = await hunch.signUp();
    const app = await Authenticator.of(hunch, ann);
    const passkey = new Passkey(SITE);
    expect((await refusal(passkey.addTo(ann, {}))).fields).toEqual({
      password: 'Password is required',
    });
    expect(await codeOf(passkey.addTo(ann, { password: 'a guess' }))).toBe('wrong_password');
    expect(await codeOf(passkey.addTo(ann, { password }))).toBe('code_required');

    ann.headers['User-Agent'] = 'Mozilla/5.0 (iPhone) Safari/605';
    await passkey.addTo(ann, { password, code: app.next() });
    await mailbox.take(ann.user.email, /passkey was added/);
    expect(await ann.call('GET /api/user/passkeys')).toMatchObject([
      { device: 'Safari on iPhone', synced: false, lastUsedAt: null },
    ]);
    await new Passkey(SITE).addTo(ann, await passkey.confirm(ann));
    expect((await ann.call('GET /api/auth/user')).passkeys).toBe(2);
  });

  test('a setup serves one passkey, in its own session, for a few minutes', async () => {
    const ann = await hunch.signUp();
    const setUp = () => ann.call('POST /api/user/passkeys/setup', { password });
    const add = (options: { challenge: string }, as: Agent = ann) =>
      as.call('POST /api/user/passkeys', { credential: new Passkey(SITE).create(options) });

    const options = await setUp();
    expect(await codeOf(add(options, await otherSession(ann)))).toBe('setup_expired');
    await add(options);
    expect(await codeOf(add(options))).toBe('setup_expired');
    const withoutProof = await ann.call('POST /api/user/passkeys/challenge');
    expect(await codeOf(add(withoutProof))).toBe('setup_expired');

    const beforeReset = await setUp();
    await users(hunch.deps.db).updateOne({ _id: ann.user.id }, { $inc: { lockChanges: 1 } });
    expect(await codeOf(add(beforeReset))).toBe('setup_expired');
    const late = await setUp();
    hunch.advanceClock(PASSKEY_CHALLENGE_LIFETIME_MS);
    expect(await codeOf(add(late))).toBe('setup_expired');
    expect(await ann.call('GET /api/user/passkeys')).toHaveLength(1);
  });

  test("refuses another site's, an unlocked one, a certified one and one in use", async () => {
    const { passkey: taken } = await withPasskey();
    const bo = await hunch.signUp();
    const unlocked = Object.assign(new Passkey(SITE), { verifies: false });
    for (const passkey of [new Passkey('https://other.example'), unlocked, taken]) {
      expect(await codeOf(passkey.addTo(bo))).toBe('invalid');
    }
    const options = await bo.call('POST /api/user/passkeys/setup', { password });
    const credential = new Passkey(SITE).create(options, 'packed', new Map([['x5c', []]]));
    expect(await codeOf(bo.call('POST /api/user/passkeys', { credential }))).toBe('invalid');
    expect(await bo.call('GET /api/user/passkeys')).toEqual([]);
  });

  test('stops at the limit', async () => {
    const { ann, passkey } = await withPasskey();
    const add = async () => new Passkey(SITE).addTo(ann, await passkey.confirm(ann));
    await Promise.all(Array.from({ length: MAX_PASSKEYS - 1 }, add));
    expect(await codeOf(add())).toBe('limit_reached');
  });
});

test('a passkey signs in with no code, once for each challenge', async () => {
  const ann = await hunch.signUp();
  const app = await Authenticator.of(hunch, ann);
  const passkey = await new Passkey(SITE).addTo(ann, { password, code: app.next() });
  const phone = new Agent(hunch);
  const input = { passkey: passkey.get(await phone.call('POST /api/auth/passkey/challenge')) };
  expect((await phone.call('POST /api/auth/passkey', input)).id).toBe(ann.user.id);
  expect(await phone.call('GET /api/user/sessions')).toContainEqual(
    expect.objectContaining({ current: true, signedInWith: 'passkey' }),
  );
  expect((await ann.call('GET /api/user/passkeys'))[0]!.lastUsedAt).not.toBeNull();
  expect(await codeOf(phone.call('POST /api/auth/passkey', input))).toBe('invalid_credentials');
  expect((await refusal(new Passkey(SITE).signIn(phone))).message).toMatch(/No account has this/);
});

test('an answer is refused unless all of it is right', async () => {
  const [{ ann, passkey }, bo] = await Promise.all([withPasskey(), withPasskey()]);
  const send = (given: object) => ann.call('POST /api/user/two-factor/setup', given);
  const ask = () => ann.call('POST /api/user/passkeys/challenge');
  async function confirmWith(change: Partial<Passkey>) {
    const before = { origin: passkey.origin, verifies: passkey.verifies, counter: passkey.counter };
    const given = await Object.assign(passkey, change).confirm(ann);
    Object.assign(passkey, before);
    return given;
  }
  const used = await confirmWith({ counter: 5 });
  await send(used);
  passkey.counter = 6;

  const wrong = {
    used,
    "another account's": await bo.passkey.confirm(ann),
    'by another key': { passkey: { ...bo.passkey.get(await ask()), id: passkey.id } },
    "another session's": await passkey.confirm(await otherSession(ann)),
    'for signing in': { passkey: passkey.get(await ann.call('POST /api/auth/passkey/challenge')) },
    'to no challenge': { passkey: passkey.get({ challenge: { $ne: null } }) },
    'on another port': await confirmWith({ origin: `${SITE}:8443` }),
    'not unlocked': await confirmWith({ verifies: false }),
    'from a copy that fell behind': await confirmWith({ counter: 4 }),
  };
  for (const [how, given] of Object.entries(wrong)) {
    expect(await codeOf(send(given)), how).toBe('wrong_passkey');
  }
  const late = await passkey.confirm(ann);
  hunch.advanceClock(PASSKEY_CHALLENGE_LIFETIME_MS);
  expect(await codeOf(send(late))).toBe('wrong_passkey');
  await send(await passkey.confirm(ann));
});

test('it stands for the password and code on every route that asks for them', async () => {
  const { ann, wallet, ended } = await withdrawer(hunch);
  const app = await Authenticator.of(hunch, ann);
  const passkey = await new Passkey(SITE).addTo(ann, { password, code: app.next() });
  const { address: walletAddress } = wallet;
  const { id } = (await ann.call('GET /api/user/passkeys'))[0]!;
  async function proof() {
    const { message } = await ann.call('POST /api/user/wallet/challenge', { walletAddress });
    return { walletAddress, signature: wallet.signMessage(message) };
  }
  const CLOSING = 'POST /api/user/closing';
  const inputs: Record<string, () => object | Promise<object>> = {
    'POST /api/withdrawals': () => ({ id: 'first', walletAddress, amount: '10' }),
    'POST /api/user/withdrawal-addresses': () => ({ address: walletAddress, label: 'Mine' }),
    'POST /api/user/wallet/removal': () => ended().then(() => ({ walletAddress })),
    'POST /api/user/wallet/proof': proof,
    'POST /api/user/email/change': () => ({ email: 'elsewhere@example.com' }),
    'POST /api/user/limits/exclusion': () => ({ days: 1 }),
    'POST /api/user/two-factor/recovery-codes': () => ({}),
    'POST /api/user/password': () => ({ newPassword }),
    'POST /api/user/passkeys/setup': () => ({}),
    [CLOSING]: () => ({}),
    'POST /api/user/two-factor/off': () => ({}),
    'POST /api/user/two-factor/setup': () => ({}),
    'POST /api/user/passkeys/:id/removal': () => ({}),
  };
  const asking = (Object.values(endpoints) as Endpoint[]).filter(
    (one) => one.access !== 'public' && placesIn(one).some(({ path }) => path === 'password'),
  );
  expect(Object.keys(inputs).sort()).toEqual(asking.map(({ route }) => route).sort());

  for (const [route, inputFor] of Object.entries(inputs)) {
    hunch.advanceClock(PASSWORD_IS_RECENT_MS + 1);
    const [path, input] = [route.slice(5).replace(':id', id), await inputFor()];
    const send = async (given: object) => (await ann.post(path, { ...input, ...given })).status;
    expect(await send({}), `${route} by cookie alone`).toBeOneOf([400, 403]);
    expect(await send(await new Passkey(SITE).confirm(ann)), `${route} by a stranger`).toBe(403);
    // Her account is not empty, which she is told only once she has proved who she is.
    expect(await send(await passkey.confirm(ann)), route).toBeOneOf(
      route === CLOSING ? [409] : [200, 201, 204],
    );
  }
  expect(await wallet.usdc()).toBe(usd(11));
});

describe('taking an account back', () => {
  test('removing a passkey ends the other sessions that began with one', async () => {
    const [{ ann, passkey }, bo] = await Promise.all([withPasskey(), hunch.signUp()]);
    const [phone, laptop] = [new Agent(hunch), await otherSession(ann)];
    await passkey.signIn(phone);
    const { id } = (await ann.call('GET /api/user/passkeys'))[0]!;
    const remove = (as: Agent) => as.call('POST /api/user/passkeys/:id/removal', { id, password });
    expect(await codeOf(remove(bo))).toBe('not_found');
    expect((await remove(ann)).passkeys).toBe(0);
    expect(await Promise.all([ann, laptop, phone].map(isSignedIn))).toEqual([true, true, false]);
    expect(await signsIn(passkey)).toBe(false);
    await mailbox.take(ann.user.email, /passkey was removed/);
  });

  test('a reset removes them all', async () => {
    const { ann, passkey } = await withPasskey();
    await ann.call('POST /api/auth/reset/request', { email: ann.user.email });
    const token = /[\w-]{20,}$/.exec((await mailbox.take(ann.user.email, /^Reset/)).link!.href)![0];
    await ann.call('POST /api/auth/reset', { token, newPassword });
    expect(await signsIn(passkey)).toBe(false);
    expect((await mailbox.take(ann.user.email, /was reset/)).text).toMatch('1 passkey was removed');
  });

  test('a new password keeps only the passkey that confirmed it, unless asked', async () => {
    const { ann, passkey } = await withPasskey();
    const both = [passkey, await addTo(ann)];
    const change = (given: object) =>
      ann.call('POST /api/user/password', { newPassword: password, ...given });
    await change({ password, keepPasskeys: true });
    expect(await Promise.all(both.map(signsIn))).toEqual([true, true]);
    await change(await passkey.confirm(ann));
    expect(await Promise.all(both.map(signsIn))).toEqual([true, false]);
    await change({ password });
    expect(await signsIn(passkey)).toBe(false);
  });

  test('so does turning on codes, which a passkey added with a stolen password would pass', async () => {
    const { ann, passkey } = await withPasskey();
    const both = [passkey, await addTo(await otherSession(ann))];
    const setup = await ann.call('POST /api/user/two-factor/setup', await passkey.confirm(ann));
    const code = new Authenticator(hunch, setup.secret).next();
    await ann.call('POST /api/user/two-factor/on', { code });
    expect(await Promise.all(both.map(signsIn))).toEqual([true, false]);
  });

  test('a backup leaves them out, so that a removed one cannot come back', () => {
    expect([TABLES.passkeys, TABLES.passkey_challenges]).toEqual(['ephemeral', 'ephemeral']);
  });
});
