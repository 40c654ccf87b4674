import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import type { Endpoint } from '../../../shared/endpoints/endpoint.ts';
import { endpoints } from '../../../shared/endpoints/index.ts';
import { DAY, HOUR, startOfUtcDay } from '../../../shared/time.ts';
import { addressOf } from '../../../testing/custody.ts';
import { PASSWORD, refusal, usd, useHunch, type Trader } from '../../../testing/hunch.ts';
import { goodInput } from '../../../testing/table/inputs.ts';
import { ownerOfEverything } from '../../../testing/table/owner.ts';
import { send } from '../../../testing/table/send.ts';
import { makeOperator } from '../../identity/index.ts';
import { looks } from './tables.ts';

const hunch = useHunch({ env: { HUNCH_DAILY_CREDIT_LIMIT: '100' } });

async function newOperator() {
  const operator = await hunch.signUp();
  await makeOperator(hunch.deps.db, operator.user.email);
  return operator;
}

test('an account is found by whatever was pasted, and every read of it is logged apart from actions', async () => {
  const [operator, { ann, known }] = await Promise.all([newOperator(), ownerOfEverything(hunch)]);
  const { id: accountId, email, handle } = ann.user;
  const [paid] = await operator.call('GET /api/operator/accounts/:accountId/withdrawals', {
    accountId,
  });
  for (const search of [
    `@${handle.toUpperCase()}`,
    `Ann <${email}>`,
    accountId,
    known.walletAddress,
    known.address,
    `https://solscan.io/account/${await addressOf(ann)}`,
    `https://solscan.io/tx/${known.txSignature}`,
    paid!.txSignature!,
  ]) {
    expect(await operator.call('GET /api/operator/accounts', { search }), search).toMatchObject([
      { id: accountId },
    ]);
  }
  const trades = await operator.call('GET /api/operator/accounts/:accountId/transactions', {
    accountId,
    part: 'trades',
  });
  expect(trades).toMatchObject([{ type: 'buy', amount: '20' }]);

  const reads = Object.values<Endpoint>(endpoints).filter(
    ({ route, access }) => access === 'operator' && route.startsWith('GET '),
  );
  for (const endpoint of reads) {
    await looks(hunch.deps.db).deleteMany({});
    const { text } = await send(
      operator,
      endpoint,
      goodInput(endpoint, { ...known, search: email }),
    );
    const isPrivate = [email, known.walletAddress].some((secret) => text.includes(secret));
    if (!isPrivate && !endpoint.route.includes(':accountId')) continue;
    expect(
      await operator.call('GET /api/operator/looks', { accountId }),
      endpoint.route,
    ).toHaveLength(1);
  }
  expect(await operator.call('GET /api/operator/actions')).toEqual([]);
});

test("an hour's looks are one entry, and notes last until the account is closed", async () => {
  const [operator, ann] = await Promise.all([newOperator(), hunch.signUp()]);
  const on = { accountId: ann.user.id };
  hunch.advanceClock(HOUR - (hunch.deps.now() % HOUR));
  await operator.call('POST /api/operator/accounts/:accountId/notes', {
    ...on,
    text: 'Rang twice.',
  });
  const notes = () => operator.call('GET /api/operator/accounts/:accountId/notes', on);
  expect(await notes()).toMatchObject([{ operator: operator.user.handle, text: 'Rang twice.' }]);
  await Promise.all([notes(), operator.call('GET /api/operator/accounts/:accountId/sessions', on)]);
  expect(await operator.call('GET /api/operator/looks', on)).toMatchObject([
    { parts: ['notes', 'sessions'] },
  ]);

  await ann.call('POST /api/user/closing', { password: PASSWORD });
  expect(await notes()).toEqual([]);
  expect(await operator.call('GET /api/operator/accounts/:accountId', on)).toMatchObject({
    email: null,
    closedAt: expect.any(String) as string,
  });
});

const credit = (operator: Trader, { user }: Trader, amount: number, id: string = randomUUID()) =>
  operator.call('POST /api/operator/accounts/:accountId/credits', {
    id,
    accountId: user.id,
    amount,
    reason: 'Our mistake.',
  });

test('a credit is paid once, logged, told and booked, and is no profit', async () => {
  const [operator, other, ann] = await Promise.all([
    hunch.operator(),
    newOperator(),
    hunch.signUp(),
  ]);
  expect(await refusal(credit(operator, ann, 30))).toMatchObject({ code: 'insufficient_cash' });
  await operator.call('POST /api/operator/sports/house/funds', {
    id: 'stake',
    amount: 1_000,
    reason: 'For credits.',
  });
  await Promise.all([credit(operator, ann, 30, 'once'), credit(operator, ann, 30, 'once')]);

  expect(await ann.call('GET /api/portfolio')).toMatchObject({ cash: '30', realizedPnl: '0' });
  expect(await ann.call('GET /api/portfolio/export.csv')).toMatch(
    /,credit,completed,,,,,,30,30,30,,,/,
  );
  expect(JSON.stringify(await ann.call('GET /api/leaderboard'))).not.toContain(ann.user.handle);
  const titlesOf = async (trader: Trader) =>
    (await trader.call('GET /api/notices')).map(({ title }) => title);
  await expect.poll(() => titlesOf(ann)).toEqual(['You have a credit']);
  expect(await titlesOf(other)).toContain('The house has credited $30 to a trader');
  expect((await other.call('GET /api/operator/actions'))[0]).toMatchObject({
    action: 'credit_account',
    account: ann.user.handle,
    amount: '30',
    reason: 'Our mistake.',
  });
  expect((await other.call('GET /api/operator/business')).total).toMatchObject({
    credits: '30',
    result: '-30',
  });
  expect(await other.call('GET /api/operator/house/statement.csv')).toContain(
    ',credit,,-30,970,-30',
  );
});

test("two rogue operators with three accounts take no more than the day's limit", async () => {
  const [rogue, friend, ...puppets] = await Promise.all([
    newOperator(),
    newOperator(),
    hunch.signUp(),
    hunch.signUp(),
    hunch.signUp(),
  ]);
  const now = hunch.deps.now();
  hunch.advanceClock(startOfUtcDay(now) + DAY - now);
  expect(await refusal(credit(rogue, rogue, 1))).toMatchObject({ code: 'forbidden' });
  expect(await refusal(credit(rogue, friend, 1))).toMatchObject({ code: 'forbidden' });

  await Promise.allSettled(
    puppets.flatMap((puppet) => [credit(rogue, puppet, 25), credit(friend, puppet, 25)]),
  );
  const cash = await Promise.all(puppets.map((puppet) => puppet.cash()));
  expect(cash.reduce((a, b) => a + b)).toBe(usd(100));
  expect(await refusal(credit(rogue, puppets[0], 0.01))).toMatchObject({ code: 'limit_reached' });
});
