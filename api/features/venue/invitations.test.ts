import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import { endpoints } from '../../shared/endpoints/index.ts';
import { DAY } from '../../shared/time.ts';
import { Agent, PASSWORD, refusal, useHunch, type Trader } from '../../testing/hunch.ts';
import { countReferred, referralCodeOf } from '../identity/index.ts';

const hunch = useHunch();
let operator: Trader;
let member: Trader;

const setMode = (mode: 'open' | 'invite_only') =>
  operator.call('PUT /api/operator/sign-up', { mode, reason: 'Launch' });
const invite = (terms: { maxUses?: number; days?: number | null } = {}) =>
  operator.call('POST /api/operator/invitations', { reason: 'The chess club', ...terms });
const listed = async (id: string) =>
  (await operator.call('GET /api/operator/invitations', {})).find((each) => each.id === id);

function signUp(fields: Record<string, string> = {}, server = hunch) {
  const form = { email: `${randomUUID()}@example.com`, password: PASSWORD, ...fields };
  return new Agent(server).call('POST /api/auth/signup', form);
}

beforeAll(async () => {
  [operator, member] = [await hunch.operator(), await hunch.signUp()];
  await setMode('invite_only');
});

test('the uninvited are refused, and learn nothing of who has an account', async () => {
  expect((await hunch.visitor.call('GET /api/site')).signUp).toBe('invite_only');
  for (const invitationCode of ['', '-', 'AAAAA-AAAAA']) {
    const refused = await refusal(signUp({ email: member.user.email, invitationCode }));
    expect([refused.status, refused.code]).toEqual([403, 'invitation_required']);
  }
  const { email } = member.user;
  await new Agent(hunch).call('POST /api/auth/login', { email, password: PASSWORD });
});

test('a wallet and a passkey only sign in, so sign-up is the one way to an account', () => {
  const ways = Object.values(endpoints)
    .filter(({ access, output }) => access === 'public' && output === endpoints.signUp.output)
    .map(({ route }) => route);
  expect(ways.sort()).toEqual([
    'POST /api/auth/login',
    'POST /api/auth/passkey',
    'POST /api/auth/reset',
    'POST /api/auth/signup',
    'POST /api/auth/wallet',
  ]);
});

test('a code works however it is typed, and so does its link', async () => {
  const { id, code, link } = await invite({ maxUses: 4 });
  const misread = code.replaceAll('0', 'o').replaceAll('1', 'l').replace('-', ' ').toLowerCase();
  for (const invitationCode of [code, misread, link, `${link}).`]) await signUp({ invitationCode });
  expect(await listed(id)).toMatchObject({ uses: 4, status: 'used_up', note: 'The chess club' });
});

test('of many who race for its last uses, on two servers, just so many get in', async () => {
  const servers = [hunch, await hunch.sibling()];
  const { id, code: invitationCode } = await invite({ maxUses: 3 });
  const ends = await Promise.all(
    Array.from({ length: 10 }, (_, index) =>
      signUp({ invitationCode }, servers[index % 2]).then(
        () => 'in',
        (error: unknown) => (error as { explanation: string }).explanation,
      ),
    ),
  );
  expect(ends.filter((end) => end === 'in')).toHaveLength(3);
  expect(ends.filter((end) => end.includes('used up'))).toHaveLength(7);
  expect((await listed(id))!.uses).toBe(3);
});

test('a sign-up that fails does not use the invitation', async () => {
  const { code: invitationCode } = await invite();
  const taken = await refusal(signUp({ email: member.user.email, invitationCode }));
  expect(taken.code).toBe('email_taken');
  await signUp({ invitationCode });
});

test('a referral is no invitation, and still counts beside one', async () => {
  const referralCode = await referralCodeOf(hunch.deps.db, member.user.id);
  expect((await refusal(signUp({ referralCode }))).code).toBe('invitation_required');
  await signUp({ referralCode, invitationCode: (await invite()).code });
  expect(await countReferred(hunch.deps.db, member.user.id)).toBe(1);
});

test('an invitation ends when it is revoked or expires, and the log never has its code', async () => {
  const [revoked, brief, lasting] = [
    await invite(),
    await invite({ days: 1 }),
    await invite({ days: null }),
  ];
  await operator.call('POST /api/operator/invitations/:id/revoke', {
    id: revoked.id,
    reason: 'Leaked',
  });
  hunch.advanceClock(DAY);

  const why = async (invitationCode: string) =>
    (await refusal(signUp({ invitationCode }))).explanation;
  expect(await why(revoked.code)).toContain('withdrawn');
  expect(await why(brief.code)).toContain('expired');
  await signUp({ invitationCode: lasting.code });

  const log = await operator.call('GET /api/operator/actions', {});
  expect(log[0]).toMatchObject({ action: 'revoke_invitation', target: revoked.id });
  expect(JSON.stringify(log)).not.toContain(revoked.code);
});

test('open sign-up asks for no invitation, and uses none', async () => {
  const { id, code } = await invite();
  await setMode('open');
  for (const invitationCode of ['', 'stale', code]) await signUp({ invitationCode });
  expect((await listed(id))!.uses).toBe(0);
});
