import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { checkBackup } from '../../../backup/check.ts';
import { restoreBackup } from '../../../backup/restore.ts';
import { markets, orders } from '../../../exchange/index.ts';
import { readSettings } from '../../../platform/config/settings.ts';
import { markRestore } from '../../../platform/db/restore-mark.ts';
import { openDeps } from '../../../services.ts';
import { ONE } from '../../../shared/money.ts';
import { DAY, HOUR, inUtc, MINUTE } from '../../../shared/time.ts';
import { backUp, putBack, reappoint, signIn } from '../../../testing/backups.ts';
import { ownHunch, PASSWORD, refusal, usd } from '../../../testing/hunch.ts';
import { useMailbox } from '../../../testing/mailbox.ts';
import { feedGame, hoursOn, useFeed } from '../../../testing/scores-feed.ts';
import { scratchDatabase, scratchFolder } from '../../../testing/scratch.ts';
import { withdrawer } from '../../../testing/withdrawer.ts';
import type { Deps } from '../../deps.ts';
import { HOLDS_JOB } from '../../identity/index.ts';
import { instantJudge, tended, trust } from '../../../testing/results.ts';
import { decideResult } from '../../resolution/rulings.ts';
import { stops } from '../../trading/index.ts';
import { marketsUnderReview, resumeReviewed } from './review.ts';
import { secureRestoredCopy } from './secure.ts';
import { restores } from './tables.ts';

const FORMAT_2_BACKUP = fileURLToPath(
  new URL('../../../migrations/fixtures/format-2.backup', import.meta.url),
);

const mailbox = useMailbox();
const feed = useFeed();
const env = { HUNCH_DISPUTE_SECONDS: '3600', HUNCH_LOG_LEVEL: 'silent' };
const reason = 'Checked against the news.';

test('a day-old copy trades and pays nothing until an operator has gone through its markets', async () => {
  const hunch = await ownHunch({ env: { ...env, ...mailbox.env } });
  const operator = await hunch.operator();
  const [creator, ann] = [
    await hunch.signUp({ cash: usd(500) }),
    await hunch.signUp({ cash: usd(500) }),
  ];
  const disputed = await creator.createMarket({ liquidity: 100, endDate: hunch.timeIn(HOUR) });
  const [decided, open, halted] = [
    await hunch.openMarket(),
    await hunch.openMarket(),
    await hunch.openMarket(),
  ];
  await operator.call('POST /api/operator/markets/:marketId/halt', { marketId: halted.id, reason });
  await ann.buy(disputed, { amount: 40 });
  await ann.buy(open, { amount: 10 });
  const bid = await ann.buy(open, { limitPrice: 0.4, shares: 100 });
  const stop = { id: 'stop', marketId: open.id, outcome: 'YES', triggerPrice: 0.2 };
  await ann.call('POST /api/stops', { ...stop, kind: 'stop_loss' });
  hunch.advanceClock(HOUR);
  await trust(hunch, creator);
  const result = { marketId: disputed.id, outcome: 'NO', evidence: 'The gauge.' };
  await creator.call('POST /api/markets/:marketId/resolution', result);
  hunch.advanceClock(50 * MINUTE);
  const backup = await backUp(hunch);

  await ann.call('POST /api/markets/:marketId/disputes', { marketId: disputed.id, reason });
  await hunch.resolve(decided, { outcome: 'YES' });
  await ann.call('DELETE /api/orders/:id', { id: bid.id });
  await ann.call('POST /api/user/limits/exclusion', { days: 7, password: PASSWORD });
  await putBack(hunch, backup);
  hunch.advanceClock(DAY);
  await hunch.start();

  expect((await refusal(ann.funds())).status).toBe(401);
  const [first, holder] = [await signIn(hunch, creator), await signIn(hunch, ann)];
  const late = await refusal(first.buy(decided, { amount: 100 }));
  expect(late).toMatchObject({
    code: 'trading_halted',
    message: expect.stringContaining('backup'),
  });
  hunch.advanceClock(DAY);
  const copyTakenAt = backup.header.takenAt.toISOString();
  expect(await tended(hunch, disputed.id)).toMatchObject({
    status: 'proposed',
    review: { copyTakenAt },
  });
  const cancelled = { status: 'cancelled', cancelReason: 'restored' };
  expect(await holder.call('GET /api/orders/:id', { id: bid.id })).toMatchObject(cancelled);
  expect(await holder.call('GET /api/stops/:id', { id: 'stop' })).toMatchObject(cancelled);
  expect(await holder.cash()).toBe(usd(450));

  const told = new RegExp(`${inUtc(backup.header.takenAt.getTime())}[^]*password[^]*limits`);
  expect((await mailbox.take(ann.user.email, /restored from a backup/)).text).toMatch(told);
  const notices = await holder.call('GET /api/notices', {});
  expect(notices.filter(({ body }) => told.test(body))).toHaveLength(1);

  // Whoever was an operator at the time of the copy may have been removed since.
  const former = await signIn(hunch, operator);
  expect((await refusal(former.call('GET /api/operator/review', {}))).status).toBe(403);
  const boss = await reappoint(hunch, operator);
  const waiting = async () =>
    (await boss.call('GET /api/operator/review', {})).map(({ market }) => market.id);
  expect(await waiting()).toHaveLength(4);

  await boss.call('POST /api/markets/:marketId/resolution', {
    ...result,
    outcome: 'YES',
    marketId: decided.id,
  });
  const marketIds = [open.id, halted.id, disputed.id];
  expect(
    (
      await refusal(
        boss.call('POST /api/operator/review/resume', { marketIds: [open.id, 'none'], reason }),
      )
    ).status,
  ).toBe(404);
  expect(await boss.call('POST /api/operator/review/resume', { marketIds, reason })).toEqual({
    resumed: marketIds,
  });
  expect(await boss.call('POST /api/operator/review/resume', { marketIds, reason })).toEqual({
    resumed: [],
  });
  const log = await boss.call('GET /api/operator/actions', {});
  expect(log.filter(({ action }) => action === 'resume_after_restore')).toMatchObject(
    marketIds.toReversed().map((target) => ({ target, reason })),
  );

  await hunch.restart();
  expect(await waiting()).toEqual([]);
  await first.buy(open, { amount: 1 });
  expect(await tended(hunch, halted.id)).toMatchObject({ halted: true, review: null });
  hunch.advanceClock(59 * MINUTE);
  expect((await tended(hunch, disputed.id)).status).toBe('proposed');
  hunch.advanceClock(MINUTE);
  expect((await tended(hunch, disputed.id)).status).toBe('resolved');
  expect(await hunch.audit()).toEqual([]);
});

test('a withdrawal that was cancelled is not paid, and wallets and raises wait again', async () => {
  const hunch = await ownHunch({ env: { ...env, HUNCH_NEW_WALLET_WAIT_SECONDS: '86400' } });
  const [robbed, settled] = [await withdrawer(hunch), await withdrawer(hunch, 0n)];
  await settled.ann.deposit(usd(50));
  await robbed.withdraw();
  for (const amount of ['100', '500']) {
    await robbed.ann.call('PUT /api/user/limits/deposits', { period: 'day', amount });
  }
  hunch.advanceClock(23 * HOUR);
  const backup = await backUp(hunch);
  await robbed.ann.call('DELETE /api/withdrawals/:id', { id: 'first' });
  await putBack(hunch, backup);
  hunch.advanceClock(2 * DAY);
  await hunch.start();

  hunch.advanceClock(23 * HOUR);
  hunch.deps.wake(HOLDS_JOB);
  const ann = await signIn(hunch, robbed.ann);
  await expect
    .poll(() => ann.call('GET /api/withdrawals/:id', { id: 'first' }))
    .toMatchObject({ status: 'failed', failureReason: expect.stringContaining('backup') });
  expect(await ann.cash()).toBe(usd(50));
  expect((await ann.call('GET /api/user/limits')).depositLimits[0]?.amount).toBe('100');

  // Its owner may have removed this wallet since, and changed the password.
  const bob = await signIn(hunch, settled.ann);
  const { payableAt } = bob.user.wallets[0]!;
  expect((await settled.withdraw({}, bob)).hold).toMatchObject({ newWalletUntil: payableAt });
  hunch.advanceClock(HOUR);
  hunch.deps.wake(HOLDS_JOB);
  await expect
    .poll(() => bob.call('GET /api/withdrawals/:id', { id: 'first' }))
    .toMatchObject({ status: 'completed' });
  expect(await hunch.audit()).toEqual([]);
});

test("the scores feed's result and a payout under way wait too", async () => {
  const hunch = await ownHunch({ env: { ...env, ...feed.env } });
  const [operator, ann] = [await hunch.operator(), await hunch.signUp({ cash: usd(20) })];
  const game = feedGame({ kickoff: hoursOn(hunch, 2) });
  const match = (await feed.publish(hunch, game)).market!;
  const paying = await hunch.openMarket();
  await ann.buy(match, { outcome: match.outcomes[0]!.id, amount: 10 });
  await ann.buy(paying, { amount: 10 });
  // After a restart the writer knows no holder, so the payout is left to the upkeep.
  await hunch.restart();
  await hunch.running!.stopJobs();
  const ruling = { kind: 'winner', evidence: reason } as const;
  const decision = decideResult(paying.id, instantJudge(operator.user.id), {
    ...ruling,
    payouts: [ONE, 0n],
  });
  await hunch.deps.ledger.submit({ ...decision, needs: { markets: [paying.id] } });
  await putBack(hunch, await backUp(hunch));
  hunch.advanceClock(DAY);
  await hunch.start();

  const [boss, holder] = [await reappoint(hunch, operator), await signIn(hunch, ann)];
  feed.games = [{ ...game, status: 'FINAL', score: [24, 17] }];
  await boss.call('POST /api/operator/sports/sync', {});
  hunch.advanceClock(2 * HOUR);
  expect(await tended(hunch, match.id)).toMatchObject({
    status: 'proposed',
    proposal: { pausedSecondsLeft: 3600 },
  });
  expect((await tended(hunch, paying.id)).status).toBe('resolved');
  expect(await holder.cash()).toBe(0n);

  const marketIds = [match.id, paying.id];
  await boss.call('POST /api/operator/review/resume', { marketIds, reason });
  await expect.poll(() => holder.cash()).toBeGreaterThan(usd(10));
  hunch.advanceClock(HOUR);
  expect((await tended(hunch, match.id)).status).toBe('resolved');
  expect(await hunch.audit()).toEqual([]);
});

test("a release's backup is secured through a crash after every step, by two processes at once", async () => {
  const [{ db, uri }, dataDir] = await Promise.all([scratchDatabase(), scratchFolder()]);
  const settings = { ...env, MONGODB_URI: uri, HUNCH_DATA_DIR: dataDir };
  const backup = await checkBackup(FORMAT_2_BACKUP, readSettings({}));
  await restoreBackup(db, backup, { chainFolder: dataDir });
  // As the release's own restore leaves its mark.
  await db.collection('meta').updateOne({ whole: true }, { $unset: { takenAt: 1 } });
  const unsecured = async () => [
    await markets.model(db).countDocuments({ paidOut: false, review: null }),
    await orders.model(db).countDocuments({ status: 'open' }),
    await stops.model(db).countDocuments({ status: 'open' }),
  ];
  expect(await unsecured()).not.toContain(0);

  const { deps, close } = await openDeps(readSettings(settings));
  function crashingAfter(commands: number): Deps {
    let left = commands;
    const submit: Deps['ledger']['submit'] = async (command) => {
      if (left-- <= 0) throw new Error('Crashed');
      return deps.ledger.submit(command);
    };
    return { ...deps, ledger: { ...deps.ledger, submit } };
  }
  await expect(secureRestoredCopy(crashingAfter(1))).rejects.toThrow('Crashed');
  while ((await unsecured()).some(Boolean)) {
    const both = [crashingAfter(2), crashingAfter(2)].map(secureRestoredCopy);
    expect(await Promise.allSettled(both)).toContainEqual(
      expect.objectContaining({ status: 'rejected' }),
    );
  }
  await close();

  const hunch = await ownHunch({ env: settings });
  expect(await unsecured()).toEqual([0, 0, 0]);
  expect(await restores.model(db).find().lean()).toMatchObject([{ secured: true }]);
  expect(await hunch.audit()).toEqual([]);

  // A slow process that still saw the mark must not hold again what was reviewed meanwhile.
  const { copyTakenAt } = await restores.model(db).findOne().orFail();
  const marketIds = await markets.model(db).distinct('_id', { paidOut: false });
  await hunch.deps.ledger.submit(resumeReviewed('operator', { marketIds, reason }));
  await markRestore(db, { whole: true, takenAt: copyTakenAt });
  await secureRestoredCopy(hunch.deps);
  expect(await marketsUnderReview(db).count()).toBe(0);
});
