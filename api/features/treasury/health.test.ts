import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import { ownHunch, refusal, usd, type TestHunch } from '../../testing/hunch.ts';
import { expectNotices, noticesOf } from '../../testing/inbox.ts';
import { useMailbox } from '../../testing/mailbox.ts';
import { NodeFaults, unreachable } from '../../testing/node-faults.ts';
import { drainTreasurySol, setTreasuryFrozen } from '../../testing/treasury.ts';
import { withdrawer } from '../../testing/withdrawer.ts';
import { treasuryJob } from './alerts.ts';
import { payoutJob } from './payouts/job.ts';
import { withRecords } from './records.ts';

const mailbox = useMailbox();

async function setUp() {
  const faults = new NodeFaults();
  const env = { ...mailbox.env, HUNCH_METRICS_PORT: '0', HUNCH_LOG_LEVEL: 'fatal' };
  const hunch = await ownHunch({ env, wrapTransport: faults.wrapTransport });
  const metrics = async () => (await fetch(hunch.running!.metricsUrl!)).text();
  return { hunch, faults, metrics, operator: await hunch.operator() };
}

function checkAfter(hunch: TestHunch, milliseconds: number) {
  hunch.advanceClock(milliseconds);
  return treasuryJob(hunch.deps).run(new AbortController().signal);
}

test('operators hear of low SOL once for all processes, again each day, and no more once it is sent', async () => {
  const { hunch, operator, metrics } = await setUp();
  const sibling = await hunch.sibling({ env: { ...mailbox.env, HUNCH_LOG_LEVEL: 'fatal' } });
  const { depositAddress, practice } = hunch.deps.chain;
  await drainTreasurySol(hunch, 2_000 * 7_000);
  await Promise.all([checkAfter(hunch, 5 * MINUTE), checkAfter(sibling, 0)]);

  const low = {
    title: 'The treasury is low on SOL',
    body: expect.stringMatching(new RegExp(`2,000.*${depositAddress}`)),
  };
  await expectNotices(operator, 'operator', [low]);
  await mailbox.take(operator.user.email, /low on SOL/);
  expect(await metrics()).toMatch(/^hunch_treasury_payouts_left 2000$/m);
  await checkAfter(hunch, HOUR);
  await expectNotices(operator, 'operator', [low]);
  await checkAfter(hunch, DAY);
  await expectNotices(operator, 'operator', [low, low]);

  await practice!.fund(depositAddress, 0n);
  await checkAfter(hunch, DAY);
  expect(await noticesOf(operator, 'operator')).toHaveLength(2);
  expect(await metrics()).toMatch(/^hunch_treasury_low_on_sol 0$/m);
});

test('with no SOL a withdrawal waits and says why, and is paid once there is some', async () => {
  const { hunch, operator } = await setUp();
  const { ann, withdraw, look, ended } = await withdrawer(hunch);
  const { depositAddress, practice } = hunch.deps.chain;
  await drainTreasurySol(hunch);

  const why = expect.stringMatching(/run out of the SOL/);
  expect(await withdraw()).toMatchObject({ status: 'pending', delayReason: why });
  await expectNotices(ann, 'withdrawal', [{ title: 'Your withdrawal is delayed', body: why }]);
  await expectNotices(operator, 'operator', [{ title: 'The treasury has run out of SOL' }]);
  expect(await ann.call('GET /api/withdrawals')).toMatchObject([{ delayReason: why }]);
  await payoutJob(withRecords(hunch.deps)).run(new AbortController().signal);
  expect(await look()).toMatchObject({ status: 'pending', txSignature: null });

  await practice!.fund(depositAddress, 0n);
  await checkAfter(hunch, MINUTE);
  expect(await look()).not.toHaveProperty('delayReason');
  expect(await ended()).toMatchObject({ status: 'completed' });
});

test('a frozen treasury alerts, shows, and pauses deposits and withdrawals but not bets from cash', async () => {
  const { hunch, operator, metrics } = await setUp();
  const { ann, withdraw, ended } = await withdrawer(hunch);
  const market = await hunch.openMarket();
  const config = () => hunch.visitor.call('GET /api/solana/config');
  await setTreasuryFrozen(hunch, true);
  await checkAfter(hunch, 5 * MINUTE);

  await expectNotices(operator, 'operator', [{ title: "The treasury's USDC account is frozen" }]);
  await mailbox.take(operator.user.email, /frozen/);
  expect(await operator.call('GET /api/operator/treasury')).toMatchObject({ frozen: true });
  expect(await metrics()).toMatch(/^hunch_treasury_frozen 1$/m);
  expect(await config()).toMatchObject({ treasuryFrozen: true });
  expect(await refusal(withdraw())).toMatchObject({
    code: 'withdrawals_halted',
    message: expect.stringMatching(/frozen/),
  });
  expect(await ann.buy(market, { amount: 5 })).toMatchObject({ status: 'filled' });

  await setTreasuryFrozen(hunch, false);
  hunch.advanceClock(MINUTE);
  await expect.poll(config).not.toHaveProperty('treasuryFrozen');
  await ann.deposit(usd(5));
  await withdraw();
  expect(await ended()).toMatchObject({ status: 'completed' });
});

test('idle, it costs one call in five minutes, and a node that is away hides no deposit address', async () => {
  const { hunch, faults } = await setUp();
  await hunch.running!.stopJobs();
  await checkAfter(hunch, 5 * MINUTE);
  const { usage } = hunch.deps.chain.budget;
  const before = usage.money;
  for (let minute = 0; minute < 60; minute += 1) await checkAfter(hunch, MINUTE);
  expect(usage.money - before).toBe(12);

  faults.set('getMultipleAccounts', unreachable);
  hunch.advanceClock(MINUTE);
  expect(await hunch.visitor.call('GET /api/solana/config')).toMatchObject({ cluster: 'localnet' });
});
