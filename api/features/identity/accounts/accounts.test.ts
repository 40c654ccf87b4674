import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { Agent, PASSWORD, refusal, useHunch } from '../../../testing/hunch.ts';
import { requirePassword } from '../passwords/passwords.ts';
import { users } from '../tables.ts';
import { makeOperator } from './operators.ts';
import { ensureDemoUser } from './profile.ts';
import { findUserByDepositReference, getUser, publicProfiles } from './users.ts';

const hunch = useHunch();
const newEmail = () => `${randomUUID()}@example.com`;
const logIn = (email: string, password = PASSWORD, agent = new Agent(hunch)) =>
  agent.call('POST /api/auth/login', { email, password });
const statusWith = async (cookie: string) =>
  (await new Agent(hunch).fetch('/api/auth/user', { headers: { Cookie: cookie } })).status;

describe('sign-up', () => {
  test('makes a trader with a random handle, signed in, whatever else the body claims', async () => {
    const agent = new Agent(hunch);
    const form = { email: ' Ann.Lee@X.com ', password: PASSWORD, firstName: ' Ann ', lastName: '' };
    const response = await agent.post('/api/auth/signup', { ...form, role: 'operator' });
    const user = await agent.call('GET /api/auth/user');

    expect(await response.json()).toEqual(user);
    expect(user).toEqual({
      id: expect.any(String),
      email: 'ann.lee@x.com',
      firstName: 'Ann',
      lastName: null,
      handle: expect.stringMatching(/^[a-z]+-[a-z]+-\d{4}$/),
      role: 'trader',
      publicProfile: false,
      emailVerified: false,
      twoFactor: null,
      passkeys: 0,
      depositReference: expect.stringMatching(/^[0-9a-f]{24}$/),
      wallets: [],
    });
  });

  test('stores only an Argon2id hash of the password, which other features never see', async () => {
    const { id } = (await hunch.signUp()).user;
    const row = await users(hunch.deps.db).findById(id).lean();
    expect(row!.passwordHash).toMatch(/^\$argon2id\$v=19\$m=19456,t=2,p=1\$/);
    expect(JSON.stringify(row)).not.toContain(PASSWORD);
    expect(await getUser(hunch.deps.db, id)).not.toHaveProperty('passwordHash');
  });

  test.each([
    ['signup', { password: PASSWORD }, 'email', 'Email is required'],
    ['signup', { email: 'ann', password: PASSWORD }, 'email', 'Please enter a valid email address'],
    ['signup', { email: 'a@x.com' }, 'password', 'Password is required'],
    [
      'signup',
      { email: 'a@x.com', password: '1234567' },
      'password',
      'Password must be at least 8 characters long',
    ],
    ['login', { email: ' ', password: PASSWORD }, 'email', 'Email is required'],
    ['login', { email: 'a@x', password: PASSWORD }, 'email', 'Please enter a valid email address'],
    ['login', { email: 'a@x.com', password: '' }, 'password', 'Password is required'],
  ])('%s with %j says what is wrong', async (action, form, field, message) => {
    const response = await hunch.visitor.post(`/api/auth/${action}`, form);
    expect(await response.json()).toEqual({
      code: 'invalid',
      message,
      fields: { [field]: message },
    });
  });

  test('ten at once with one address make one account', async () => {
    const email = newEmail();
    const responses = await Promise.all(
      Array.from({ length: 10 }, (_, n) =>
        new Agent(hunch).post('/api/auth/signup', {
          email: n % 2 ? email.toUpperCase() : email,
          password: PASSWORD,
        }),
      ),
    );
    const refused = responses.filter(({ status }) => status !== 200);
    expect(refused.map(({ status }) => status)).toEqual(Array(9).fill(409));
    expect(await refused[0]!.json()).toMatchObject({ code: 'email_taken' });
    expect(await users(hunch.deps.db).countDocuments({ email })).toBe(1);
  });
});

describe('login and logout', () => {
  test('the address may be typed in any case, and the session is a new one', async () => {
    const ann = await hunch.signUp();
    const before = ann.cookie;
    expect(await logIn(` ${ann.user.email.toUpperCase()} `, PASSWORD, ann)).toEqual(ann.user);
    expect([await statusWith(before), await statusWith(ann.cookie)]).toEqual([401, 200]);
  });

  test('an accent matches however it was typed, but spaces in a password count', async () => {
    const email = newEmail();
    await new Agent(hunch).call('POST /api/auth/signup', { email, password: 'caf\u00e9 au lait' });
    expect((await logIn(email, 'cafe\u0301 au lait')).email).toBe(email);
    expect((await refusal(logIn(email, 'caf\u00e9 au lait '))).status).toBe(401);
  });

  test('a wrong password and an unknown address get one answer, and end no session', async () => {
    const ann = await hunch.signUp();
    for (const email of [ann.user.email, newEmail()]) {
      expect(await refusal(logIn(email, 'not the password', ann))).toMatchObject({
        message: '401: Invalid email or password.',
        code: 'invalid_credentials',
      });
    }
    expect(await statusWith(ann.cookie)).toBe(200);
  });

  test.each([
    ['GET', '/api/logout', 302, '/'],
    ['POST', '/api/auth/logout', 204, null],
  ])('%s %s ends this session on the server, and no other', async (method, path, ...expected) => {
    const [phone, laptop] = [await hunch.signUp(), new Agent(hunch)];
    await logIn(phone.user.email, PASSWORD, laptop);
    const { cookie } = phone;

    for (const agent of [phone, hunch.visitor]) {
      const { status, headers } = await agent.fetch(path, { method });
      expect([status, headers.get('Location')]).toEqual(expected);
    }
    expect(phone.cookie).toBe('');
    expect([await statusWith(cookie), await statusWith(laptop.cookie)]).toEqual([401, 200]);
  });

  test('a link on another site cannot log anyone out', async () => {
    const ann = await hunch.signUp();
    const response = await ann.fetch('/api/logout', {
      headers: { 'Sec-Fetch-Site': 'cross-site' },
    });
    expect([response.status, await statusWith(ann.cookie)]).toEqual([403, 200]);
  });

  test('/api/login leads to the login dialog', async () => {
    const { status, headers } = await hunch.visitor.fetch('/api/login');
    expect([status, headers.get('Location')]).toEqual([302, '/?login=1']);
  });
});

describe('the profile', () => {
  test('only the fields that are sent change', async () => {
    const { call, user } = await hunch.signUp();
    await call('PATCH /api/user', { handle: ' @Long_Shot ', firstName: '$email', lastName: 'Lee' });
    const changed = { ...user, handle: 'long_shot', firstName: '$email', lastName: null };
    expect(await call('PATCH /api/user', { lastName: '' })).toEqual(changed);
    expect(await call('PATCH /api/user', { handle: 'long_shot' })).toEqual(changed);
    expect(await call('PATCH /api/user')).toEqual(changed);
  });

  test('a handle that is taken or reserved is refused, and so is a role', async () => {
    const [ann, bob] = [await hunch.signUp(), await hunch.signUp()];
    const codeFor = async (change: object) =>
      (await refusal(bob.call('PATCH /api/user', change))).code;
    expect(await codeFor({ handle: ann.user.handle.toUpperCase() })).toBe('handle_taken');
    expect(await codeFor({ handle: 'Demo-House' })).toBe('invalid');
    expect(await codeFor({ handle: 'admin' })).toBe('invalid');
    expect(await codeFor({ role: 'operator' })).toBe('invalid');
    expect(await bob.call('GET /api/auth/user')).toEqual(bob.user);
  });

  test('an account that is made an operator is one at once', async () => {
    const { call, user } = await hunch.signUp();
    expect(await makeOperator(hunch.deps.db, newEmail())).toBe(false);
    expect(await makeOperator(hunch.deps.db, ` ${user.email.toUpperCase()}`)).toBe(true);
    expect((await call('GET /api/auth/user')).role).toBe('operator');
  });
});

test('a demo account is made once, is labelled, and has no way in', async () => {
  const { deps } = hunch;
  const ensure = () => ensureDemoUser(deps, 'demo-owl');
  const [demo, again] = await Promise.all([ensure(), ensure()]);
  expect(again).toEqual(demo);
  expect(await publicProfiles(deps.db, [demo.id, 'unknown'])).toEqual(
    new Map([[demo.id, { handle: 'demo-owl', demo: true }]]),
  );

  const { email } = (await findUserByDepositReference(deps.db, demo.depositReference))!;
  expect((await refusal(logIn(email))).code).toBe('invalid');
  expect(await makeOperator(deps.db, email)).toBe(false);
  await expect(requirePassword(deps, demo.id, '')).rejects.toThrow('not correct');
});
