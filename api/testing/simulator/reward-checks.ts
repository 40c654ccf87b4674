// What must hold of rewards once every market has paid out.
import { HOUSE_ID } from '../../features/identity/index.ts';
import { SAMPLES_PER_DAY } from '../../features/rewards/makers/schedule.ts';
import { budgets, CURRENT, earnings, referralTerms } from '../../features/rewards/tables.ts';
import { rowsWritten, transactions, type TransactionRow } from '../../ledger/index.ts';
import { MAX_REFERRAL_SHARE } from '../../shared/markets/rewards.ts';
import { sum, toDecimal, valueAt, type Micros } from '../../shared/money.ts';
import { DAILY_REWARD, REFERRERS } from './reward-jobs.ts';
import type { World } from './world.ts';

const referralOf = ({ houseFee = 0n }: TransactionRow): Micros =>
  valueAt(houseFee, MAX_REFERRAL_SHARE);

/** Makers gain only with a new sample, and by no more than its part of the daily reward. */
function* checkSamples({ tables }: World): Generator<string> {
  const [lastSamples, earnedBefore] = [new Map<string, number>(), new Map<string, Micros>()];
  for (const batch of tables.batches) {
    const room = new Map<string, Micros>();
    for (const { _id, lastSample } of rowsWritten(batch, budgets)) {
      const samples = BigInt(lastSample - (lastSamples.get(_id) ?? 0));
      room.set(_id, samples * (DAILY_REWARD / BigInt(SAMPLES_PER_DAY)));
      lastSamples.set(_id, lastSample);
    }
    for (const { _id, marketId, earned } of rowsWritten(batch, earnings)) {
      if (!marketId) continue;
      const left = (room.get(marketId) ?? 0n) - (earned - (earnedBefore.get(_id) ?? 0n));
      if (left < 0n)
        yield `Batch ${batch.seq} gave the makers of ${marketId} more than its samples.`;
      room.set(marketId, left);
      earnedBefore.set(_id, earned);
    }
  }
}

function* checkReferrals({ tables }: World): Generator<string> {
  const [first] = tables.batches.flatMap((batch) => rowsWritten(batch, referralTerms));
  const [from, to] = [first?.countedTo ?? '', tables.get(referralTerms, CURRENT)?.countedTo ?? ''];
  const counted = tables.all(transactions).filter(({ _id }) => _id > from && _id <= to);
  for (const [traderId, referrerId] of REFERRERS) {
    const due = sum(counted.filter(({ accountId }) => accountId === traderId).map(referralOf));
    const earned = tables.get(earnings, `${referrerId}/referrals`)?.earned ?? 0n;
    if (earned !== due) {
      yield `${referrerId} earned ${toDecimal(earned)} by referrals, and not ${toDecimal(due)}.`;
    }
  }
}

function* checkPayments({ tables, scene }: World): Generator<string> {
  const lines = tables
    .all(transactions)
    .filter(({ type }) => ['reward', 'referral'].includes(type));
  for (const { _id, accountId, marketId, earned, paid } of tables.all(earnings)) {
    const own = lines.filter(
      (line) => line.accountId === accountId && (line.marketId ?? null) === marketId,
    );
    if (paid > earned || sum(own.map(({ cashChange }) => cashChange)) !== paid) {
      yield `The rewards ${_id} were not paid as they were earned.`;
    }
    if (paid > 0n) scene.count(`reward paid: ${marketId ? 'making' : 'referrals'}`);
  }
}

/** It counts what they have yet to be paid, and every referral on their fees as theirs. */
function* checkFarms({ tables, farms, scene }: World): Generator<string> {
  for (const farm of farms) {
    const lines = tables
      .all(transactions)
      .filter(({ marketId, accountId }) => marketId === farm && accountId !== HOUSE_ID);
    const owed = tables.all(earnings).filter(({ marketId }) => marketId === farm);
    const gain = sum([
      ...lines.map((line) => line.cashChange + referralOf(line)),
      ...owed.map(({ earned, paid }) => earned - paid),
    ]);
    if (gain > 0n) yield `The accounts that farmed ${farm} ended ${toDecimal(gain)} richer.`;
    if (lines.some(({ order }) => order)) scene.count(`farm: ${gain < 0n ? 'poorer' : 'even'}`);
  }
}

export function* checkRewards(world: World): Generator<string> {
  for (const check of [checkFarms, checkSamples, checkReferrals, checkPayments])
    yield* check(world);
}
