import { describe, expect, test } from 'vitest';
import { markets } from '../../../exchange/index.ts';
import { DAY, HOUR, MINUTE } from '../../../shared/time.ts';
import { ownHunch, PASSWORD, refusal, usd, type TestHunch } from '../../../testing/hunch.ts';
import { NodeFaults } from '../../../testing/node-faults.ts';
import { tended, trust } from '../../../testing/results.ts';
import { keyFile, startNode } from '../../../testing/solana-node.ts';
import { withdrawer } from '../../../testing/withdrawer.ts';
import { HOLDS_JOB } from '../../identity/index.ts';
import { releaseWithdrawal } from '../../withdrawals/holds/commands.ts';
import { withdrawals } from '../../withdrawals/index.ts';
import { freeze, FREEZE_ROW, freezeIn, liftFreeze } from '../freeze.ts';

const env = {
  HUNCH_DISPUTE_SECONDS: '3600',
  HUNCH_NEW_WALLET_WAIT_SECONDS: '86400',
  HUNCH_LOG_LEVEL: 'silent',
};
const reason = 'Looking into it.';

const minutesTo = ({ deps }: TestHunch, time?: string | null) =>
  Math.round((Date.parse(time ?? '') - deps.now()) / MINUTE);

/** A result that becomes final by itself, with 40 minutes of its hour left. */
async function proposed(hunch: TestHunch) {
  const creator = await hunch.signUp({ cash: usd(1000) });
  const holder = await hunch.signUp({ cash: usd(100) });
  const market = await creator.createMarket({ liquidity: 100, endDate: hunch.timeIn(2 * HOUR) });
  const marketId = market.id;
  await holder.buy(market, { amount: 40 });
  hunch.advanceClock(2 * HOUR);
  await trust(hunch, creator);
  const result = { marketId, outcome: 'NO', evidence: 'The gauge.' };
  await creator.call('POST /api/markets/:marketId/resolution', result);
  hunch.advanceClock(20 * MINUTE);
  const look = () => holder.call('GET /api/markets/:marketId', { marketId });
  return {
    marketId,
    look,
    minutesLeft: async () => minutesTo(hunch, (await look()).proposal?.windowEndsAt),
    dispute: () => holder.call('POST /api/markets/:marketId/disputes', { marketId, reason }),
    statusAfter: async (milliseconds: number) => {
      hunch.advanceClock(milliseconds);
      return (await tended(hunch, marketId)).status;
    },
  };
}

/** A withdrawal to a new wallet and a raise of a limit, each with a day to wait. */
async function waiting(hunch: TestHunch) {
  const trader = await withdrawer(hunch);
  const { ann } = trader;
  await trader.withdraw();
  for (const amount of ['100', '500'])
    await ann.call('PUT /api/user/limits/deposits', { period: 'day', amount });
  return {
    ...trader,
    async hoursLeft() {
      const row = await withdrawals.model(hunch.deps.db).findOne({ accountId: ann.user.id }).lean();
      await hunch.deps.ledger.submit(releaseWithdrawal(row!));
      const ends = [
        (await trader.look()).hold?.newWalletUntil,
        (await ann.call('GET /api/auth/user')).wallets[0]?.payableAt,
        (await ann.call('GET /api/user/limits')).depositLimits[0]?.next?.at,
      ];
      return ends.map((end) => Math.round(minutesTo(hunch, end) / 60));
    },
  };
}

async function downFor(hunch: TestHunch, milliseconds: number) {
  await hunch.stop();
  hunch.advanceClock(milliseconds);
  await hunch.start();
}

const thaw = ({ deps }: TestHunch) =>
  deps.ledger.submit({
    kind: 'lift_freeze',
    needs: { rows: [FREEZE_ROW] },
    decide: (draft) => liftFreeze(draft, freezeIn(draft)!),
  });

describe('a window counts only time in which people could act', () => {
  test('downtime extends every window, once, and no date', async () => {
    const hunch = await ownHunch({ env });
    const result = await proposed(hunch);
    const waits = await waiting(hunch);
    const ending = await hunch.openMarket({ endDate: hunch.timeIn(DAY) });

    await downFor(hunch, 2 * DAY);
    expect(await result.statusAfter(0)).toBe('proposed');
    await hunch.restart();
    expect(await result.minutesLeft()).toBe(40);
    expect(await waits.hoursLeft()).toEqual([24, 24, 24]);
    expect((await waits.withdraw({ id: 'second' })).hold).not.toBeNull();
    expect((await tended(hunch, ending.id)).status).toBe('closed');

    expect(await result.statusAfter(39 * MINUTE)).toBe('proposed');
    expect(await result.statusAfter(MINUTE)).toBe('resolved');
    hunch.advanceClock(DAY);
    hunch.deps.wake(HOLDS_JOB);
    expect((await waits.ended()).status).toBe('completed');
    expect((await waits.ann.call('GET /api/user/limits')).depositLimits[0]?.amount).toBe('500');
    expect(await hunch.audit()).toEqual([]);
  });

  test('a process that was away extends nothing while another served', async () => {
    const hunch = await ownHunch({ env });
    const result = await proposed(hunch);
    const sibling = await hunch.sibling({ env });
    await sibling.stop();
    hunch.advanceClock(10 * MINUTE);
    await hunch.beat();
    await sibling.start();
    await result.statusAfter(0);
    expect(await result.minutesLeft()).toBe(30);
  });

  test('a process that hangs decides nothing by the time that it missed', async () => {
    let hungMs = 0;
    const hunch = await ownHunch({ env, monotonicClock: () => performance.now() + hungMs });
    const result = await proposed(hunch);
    await hunch.beat();
    await hunch.running!.stopJobs();
    hungMs = 3 * HOUR;
    expect(await result.statusAfter(3 * HOUR)).toBe('proposed');
    await hunch.beat();
    await result.statusAfter(0);
    expect(await result.statusAfter(10 * MINUTE)).toBe('proposed');
    expect(await result.minutesLeft()).toBe(30);
  });

  test('halts and a freeze stop the count, and where they overlap it stops once', async () => {
    const hunch = await ownHunch({ env });
    const operator = await hunch.operator();
    const result = await proposed(hunch);
    const waits = await waiting(hunch);
    const { marketId } = result;

    await operator.call('POST /api/operator/halt', { reason });
    await expect
      .poll(result.look)
      .toMatchObject({ proposal: { pausedSecondsLeft: expect.closeTo(2400, -2) } });
    expect(await result.statusAfter(2 * HOUR)).toBe('proposed');
    expect(await result.minutesLeft()).toBe(40);
    await hunch.deps.ledger.submit(freeze('shortfall'));
    await operator.call('POST /api/operator/resume', { reason });
    expect(await result.statusAfter(2 * DAY)).toBe('proposed');
    await operator.call('POST /api/operator/markets/:marketId/halt', { marketId, reason });
    await downFor(hunch, DAY);
    await thaw(hunch);
    expect(await result.statusAfter(3 * HOUR)).toBe('proposed');
    await operator.call('POST /api/operator/markets/:marketId/resume', { marketId, reason });

    expect(await result.statusAfter(10 * MINUTE)).toBe('proposed');
    expect(await result.minutesLeft()).toBe(30);
    // A halt of trading keeps nobody from their wallets or their limits.
    expect(await waits.hoursLeft()).toEqual([19, 19, 19]);
    await result.dispute();
    expect(await hunch.audit()).toEqual([]);
  });

  test('a window that had ended stays ended', async () => {
    const hunch = await ownHunch({ env });
    const result = await proposed(hunch);
    await result.dispute();
    hunch.advanceClock(HOUR);
    const { proposal } = await result.look();
    await downFor(hunch, DAY);
    expect((await tended(hunch, result.marketId)).proposal).toEqual(proposal);
  });
});

describe('a wall clock that jumps', () => {
  test('ends nothing, and lets nobody trade where it may be too late', async () => {
    const hunch = await ownHunch({ env });
    const result = await proposed(hunch);
    const waits = await waiting(hunch);
    const near = await hunch.openMarket();
    const far = await hunch.openMarket({ endDate: hunch.timeIn(90 * DAY) });
    const bob = await hunch.signUp({ cash: usd(100) });
    const terms = { limitPrice: 0.1, shares: 10, expiresAt: hunch.timeIn(DAY) };
    const { id } = await bob.buy(near, terms);
    await waits.ann.call('POST /api/user/limits/exclusion', { days: 7, password: PASSWORD });

    hunch.setWallClockError(40 * DAY);
    await tended(hunch, near.id);
    expect(await markets.model(hunch.deps.db).findById(near.id)).toHaveProperty('status', 'active');
    expect(await result.statusAfter(2_000)).toBe('proposed');
    expect(await waits.hoursLeft()).toEqual([24, 24, 24]);
    expect((await refusal(waits.ann.buy(far, { amount: 1 }))).code).toBe('self_excluded');
    expect((await refusal(bob.buy(near, { amount: 1 }))).message).toContain('clock');
    await bob.buy(far, { amount: 1 });

    hunch.setWallClockError(0);
    await bob.buy(near, { amount: 1 });
    expect((await bob.call('GET /api/orders/:id', { id })).status).toBe('open');
    expect(await result.minutesLeft()).toBe(40);
  });

  test('backward, shortens no window that begins meanwhile', async () => {
    const hunch = await ownHunch({ env });
    hunch.setWallClockError(-40 * DAY);
    const waits = await waiting(hunch);
    hunch.setWallClockError(0);
    expect(await waits.hoursLeft()).toEqual([24, 24, 24]);
  });

  test('is believed once it has lasted, and what it skipped is downtime', async () => {
    const hunch = await ownHunch({ env });
    const result = await proposed(hunch);
    const ending = await hunch.openMarket({ endDate: hunch.timeIn(HOUR) });
    hunch.setWallClockError(8 * HOUR);
    await result.statusAfter(0);
    hunch.advanceClock(3 * MINUTE);
    await hunch.beat();

    await expect.poll(async () => (await tended(hunch, ending.id)).status).toBe('closed');
    await expect.poll(result.minutesLeft).toBe(37);
    expect(await result.statusAfter(0)).toBe('proposed');
  });
});

describe('a wall clock that others contradict', () => {
  const wrongBy = (error: number) => ({ now: undefined, wallClock: () => Date.now() + error });

  test("keeps Hunch from starting, by the database's word", async () => {
    await expect(ownHunch({ env, ...wrongBy(10 * MINUTE) })).rejects.toThrow(
      "but the database server's clock says",
    );
  });

  test("keeps Hunch from starting, by the chain's word, where the database shares it", async () => {
    const node = await startNode({ posingAs: 'devnet' });
    const faults = new NodeFaults();
    faults.set('getBlockTime', () => ({ result: Math.floor((Date.now() - 40 * DAY) / 1000) }));
    const devnet = {
      SOLANA_CLUSTER: 'devnet',
      SOLANA_RPC_URL: node.url,
      HUNCH_TREASURY_KEY_FILE: await keyFile((await node.wallet(usd(1))).keypair),
    };
    const options = { env: devnet, wrapTransport: faults.wrapTransport, ...wrongBy(0) };
    await expect(ownHunch(options)).rejects.toThrow("but the Solana node's last block says");
  });

  test('is not contradicted by a chain that has stopped', async () => {
    const node = await startNode({ posingAs: 'devnet' });
    const faults = new NodeFaults();
    const lastBlock = await node.rpc.finalizedBlock();
    faults.set('getEpochInfo', () => ({ result: lastBlock }));
    faults.set('getBlockTime', () => ({ result: Math.floor((Date.now() - 5 * HOUR) / 1000) }));
    const devnet = {
      SOLANA_CLUSTER: 'devnet',
      SOLANA_RPC_URL: node.url,
      HUNCH_TREASURY_KEY_FILE: await keyFile((await node.wallet(usd(1))).keypair),
    };
    const options = { env: devnet, wrapTransport: faults.wrapTransport, ...wrongBy(0) };
    await expect(ownHunch(options)).resolves.toHaveProperty('url');
  });

  test('is not believed, however long it lasts', async () => {
    const error = { ms: 0 };
    const passed = { ms: 0 };
    const hunch = await ownHunch({
      env,
      now: undefined,
      wallClock: () => Date.now() + passed.ms + error.ms,
      monotonicClock: () => performance.now() + passed.ms,
    });
    const { clock } = hunch.deps;
    error.ms = 40 * DAY;
    clock.now();
    passed.ms = 3 * MINUTE;
    expect(clock.settledJump()).toBeGreaterThan(39 * DAY);
    await expect.poll(() => clock.settledJump()).toBeUndefined();
    expect(clock.now() - Date.now()).toBeLessThan(HOUR);
  });
});
