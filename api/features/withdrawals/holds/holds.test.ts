import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, inUtc } from '../../../shared/time.ts';
import {
  Agent,
  ownHunch,
  PASSWORD,
  refusal,
  usd,
  useHunch,
  type Trader,
} from '../../../testing/hunch.ts';
import { useMailbox } from '../../../testing/mailbox.ts';
import { NodeFaults } from '../../../testing/node-faults.ts';
import { withdrawer } from '../../../testing/withdrawer.ts';
import { controls } from '../../controls/tables.ts';
import { HOLDS_JOB } from '../../identity/index.ts';
import { PAYOUT_JOB, reserveWithdrawal, withdrawalId } from '../commands.ts';
import { holdsJob } from './job.ts';

const mailbox = useMailbox();
const hunch = useHunch({
  env: Object.assign(mailbox.env, {
    HUNCH_NEW_WALLET_WAIT_SECONDS: '86400',
    HUNCH_WITHDRAWAL_REVIEW_ABOVE: '$1,000',
  }),
});

const cancel = (trader: Trader, id = 'first') => trader.call('DELETE /api/withdrawals/:id', { id });

function pass(milliseconds: number) {
  hunch.advanceClock(milliseconds);
  hunch.deps.wake(HOLDS_JOB);
}

async function rule(ruling: 'approve' | 'refuse' | 'retry', { user }: Trader, requestId = 'first') {
  const input = { id: withdrawalId(user.id, requestId), reason: 'Spoke to the owner.' };
  return (await hunch.operator()).call(`POST /api/operator/withdrawals/:id/${ruling}`, input);
}

/** Its wallet was proven before its first deposit. */
async function established(cash: bigint) {
  const trader = await withdrawer(hunch, 0n);
  await trader.ann.deposit(cash);
  return trader;
}

test('a wallet proven after the first deposit is paid after a day, and its owner is told', async () => {
  const { ann, wallet, withdraw, look, ended } = await withdrawer(hunch);
  const { payableAt } = ann.user.wallets[0]!;
  expect((await mailbox.take(ann.user.email, /wallet was added/)).text).toContain(wallet.address);

  const hold = { newWalletUntil: payableAt, awaitsOperator: false };
  expect(await withdraw()).toMatchObject({ status: 'pending', hold });
  expect(await ann.cash()).toBe(usd(40));
  await mailbox.take(ann.user.email, /\$10 is on hold/);

  pass(DAY - 600_000);
  expect((await refusal(rule('approve', ann))).code).toBe('not_held');
  await rule('retry', ann);
  expect(await look()).toMatchObject({ hold, txSignature: null });
  expect(await (await hunch.operator()).call('GET /api/operator/workload')).toMatchObject({
    stuckWithdrawals: 0,
  });

  pass(600_000);
  expect(await ended()).toMatchObject({ status: 'completed', hold: null });
  expect((await refusal(cancel(ann))).code).toBe('not_held');
  expect((await withdraw({ id: 'second' })).hold).toBeNull();
});

test('a warning of a hold that could not be queued is queued later', async () => {
  const { ann, withdraw } = await withdrawer(hunch);
  const post = vi.spyOn(hunch.deps.mail, 'post').mockRejectedValueOnce(new Error('Not stored'));
  onTestFinished(() => post.mockRestore());
  await withdraw();
  await expect.poll(() => post).toHaveBeenCalled();

  pass(0);
  expect((await mailbox.take(ann.user.email, /on hold/)).text).toContain('you can cancel it');
  await cancel(ann);
});

test('a held withdrawal is cancelled once, and what could not be bet still cannot', async () => {
  const { ann, withdraw } = await withdrawer(hunch);
  await ann.call('PUT /api/user/limits/deposits', { period: 'day', amount: '0' });
  await ann.deposit(usd(4));
  await withdraw();
  expect(await ann.call('GET /api/withdrawals', { status: 'pending' })).toMatchObject([
    { id: 'first' },
  ]);
  expect((await refusal(cancel(await hunch.signUp()))).status).toBe(404);

  const [first, again] = await Promise.all([cancel(ann), cancel(ann)]);
  expect(first).toMatchObject({ status: 'failed', hold: null });
  expect([again, await withdraw()]).toEqual([first, first]);
  expect(await ann.cash()).toBe(usd(54));
  expect((await ann.call('GET /api/user/limits')).withdrawOnly).toBe('4');
});

test("removing a wallet, or a reset while it is new, undoes a thief's withdrawal", async () => {
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch);
  await withdraw();
  await ann.call('POST /api/user/wallet/removal', { walletAddress: wallet.address });
  expect((await ended()).failureReason).toMatch(/wallet was removed/);

  await ann.prove(wallet);
  await withdraw({ id: 'second' });
  const owner = new Agent(hunch);
  await owner.call('POST /api/auth/reset/request', { email: ann.user.email });
  const token = (await mailbox.take(ann.user.email, /^Reset/)).link!.hash.slice(1);
  const user = await owner.call('POST /api/auth/reset', { token, newPassword: PASSWORD });
  expect(user.wallets).toEqual([]);
  await expect.poll(async () => (await owner.call('GET /api/portfolio')).cash).toBe('50');
});

test("what takes a day's withdrawals above the setting waits for an operator's ruling", async () => {
  const operator = await hunch.operator();
  const { ann, withdraw, ended } = await established(usd(5_000));
  const hold = { newWalletUntil: null, awaitsOperator: true };
  expect((await withdraw({ id: 'a', amount: '600' })).hold).toBeNull();
  expect((await withdraw({ id: 'b', amount: '400' })).hold).toBeNull();
  expect((await withdraw({ id: 'c', amount: '1' })).hold).toEqual(hold);
  pass(DAY);
  expect((await withdraw({ id: 'd', amount: '1000.01' })).hold).toEqual(hold);
  expect((await withdraw({ id: 'e', amount: '1000' })).hold).toBeNull();

  await mailbox.take(operator.user.email, /withdrawal waits for approval/);
  expect((await operator.call('GET /api/operator/workload')).withdrawalsToApprove).toBe(2);
  expect(await operator.call('GET /api/operator/held-withdrawals')).toMatchObject([
    { handle: ann.user.handle, amount: '1', hold },
    { amount: '1000.01' },
  ]);

  await rule('refuse', ann, 'c');
  await rule('approve', ann, 'd');
  expect((await ended('c')).failureReason).toMatch(/^An operator refused it/);
  expect((await ended('d')).status).toBe('completed');
  expect((await refusal(rule('approve', ann, 'c'))).code).toBe('not_held');
  expect((await refusal(rule('refuse', ann, 'd'))).code).toBe('not_held');
  expect(await ann.cash()).toBe(usd('1999.99'));
  expect(await operator.call('GET /api/operator/actions', { limit: 2 })).toMatchObject([
    { action: 'approve_withdrawal', account: ann.user.handle, amount: '1000.01' },
    { action: 'refuse_withdrawal', amount: '1', reason: 'Spoke to the owner.' },
  ]);
});

test("an approval does not skip a new wallet's wait, and nobody approves their own", async () => {
  const { ann, withdraw, look, ended } = await withdrawer(hunch, usd(2_000));
  await withdraw({ amount: '2000' });
  await rule('approve', ann);
  expect((await look()).hold).toEqual({
    newWalletUntil: expect.any(String),
    awaitsOperator: false,
  });
  pass(DAY);
  expect((await ended()).status).toBe('completed');

  const [operator, wallet] = await Promise.all([hunch.operator(), hunch.wallet()]);
  await operator.prove(wallet);
  await withdraw({ amount: '2000', walletAddress: wallet.address }, operator);
  expect((await refusal(rule('approve', operator))).code).toBe('forbidden');
});

test('a cancel that races the release either refunds or pays, never both', async () => {
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch);
  const ids = ['a', 'b', 'c', 'd'];
  for (const id of ids) await withdraw({ id });
  pass(DAY);
  await Promise.allSettled(ids.map((id) => cancel(ann, id)));
  const paid = (await Promise.all(ids.map(ended))).filter(({ status }) => status === 'completed');
  const walletAddress = wallet.address;
  const { balance } = await ann.call('GET /api/solana/usdc-balance/:walletAddress', {
    walletAddress,
  });
  expect([await ann.cash(), usd(balance)]).toEqual([
    usd(50 - 10 * paid.length),
    usd(1 + 10 * paid.length),
  ]);
});

describe("an operator's hold on an account", () => {
  const reason = 'Paid by a mistaken ruling.';
  async function hold({ user }: Trader, hours: number) {
    const input = { accountId: user.id, hours, reason };
    return (await hunch.operator()).call(
      'POST /api/operator/accounts/:accountId/hold-withdrawals',
      input,
    );
  }

  test('keeps approved and new withdrawals waiting for its time, and is told and logged', async () => {
    const operator = await hunch.operator();
    const { ann, withdraw, look, ended } = await established(usd(5_000));
    await withdraw({ id: 'large', amount: '2000' });
    const until = (await hold(ann, 48)).withdrawalsHeldUntil;
    await rule('approve', ann, 'large');
    expect((await withdraw()).hold).toMatchObject({ accountHeldUntil: until });
    await withdraw({ id: 'regretted' });
    expect((await cancel(ann, 'regretted')).status).toBe('failed');

    const email = await mailbox.take(ann.user.email, /^Your withdrawals are on hold/);
    expect(email.text).toContain(inUtc(Date.parse(until!)));
    expect(email.text).not.toContain(reason);
    expect(await operator.call('GET /api/operator/actions', { limit: 2 })).toContainEqual(
      expect.objectContaining({ action: 'hold_withdrawals', until, reason }),
    );
    expect(await operator.call('GET /api/operator/accounts')).toMatchObject([{ id: ann.user.id }]);

    pass(DAY);
    await holdsJob(hunch.deps).run(new AbortController().signal);
    for (const id of ['large', 'first']) {
      expect(await look(id)).toMatchObject({
        txSignature: null,
        hold: { accountHeldUntil: until },
      });
    }
    pass(DAY);
    for (const id of ['large', 'first']) expect((await ended(id)).status).toBe('completed');
  });

  test('refunds one that was signed before it and then expires, and signs no other', async () => {
    const faults = new NodeFaults();
    const own = await ownHunch({ wrapTransport: faults.wrapTransport });
    const operator = await own.operator();
    const { ann, wallet, withdraw, look } = await withdrawer(own);
    faults.set('sendTransaction', () => ({ result: 'accepted' }));
    await withdraw();
    await expect.poll(async () => (await look()).txSignature).not.toBeNull();
    const input = { accountId: ann.user.id, hours: 1, reason };
    await operator.call('POST /api/operator/accounts/:accountId/hold-withdrawals', input);

    own.deps.chain.practice!.local!.advance(151);
    faults.heal();
    await expect.poll(look, { timeout: 20_000 }).toMatchObject({
      status: 'failed',
      failureReason: expect.stringMatching(/an operator has since held/),
    });
    expect([await ann.cash(), await wallet.usdc()]).toEqual([usd(50), usd(1)]);
    expect(await own.audit()).toEqual([]);
  });

  test('stops one that was already free to go, until another operator ends it', async () => {
    const operator = await hunch.operator();
    const { ann, wallet, look, ended } = await established(usd(50));
    const request = { id: 'first', walletAddress: wallet.address, amount: usd(10) };
    const { ledger, wake } = hunch.deps;
    const reserve = reserveWithdrawal(ann.user.id, request);
    // In one batch, so that the payout job cannot come between the two.
    await ledger.submit({
      ...reserve,
      decide(draft) {
        const answer = reserve.decide(draft);
        draft.update(controls, ann.user.id, { withdrawalsHeldUntil: draft.now + DAY });
        return answer;
      },
    });
    wake(PAYOUT_JOB);
    await expect.poll(look).toMatchObject({ txSignature: null, hold: { awaitsOperator: false } });

    const release = 'POST /api/operator/accounts/:accountId/release-withdrawals';
    const own = operator.call(release, { accountId: operator.user.id, reason });
    expect((await refusal(own)).code).toBe('forbidden');
    await operator.call(release, { accountId: ann.user.id, reason });
    expect((await ended()).status).toBe('completed');
    await mailbox.take(ann.user.email, /has ended$/);
  });
});
