// Watches the treasury, and tells operators and waiting traders when it cannot pay.
import { LAMPORTS_PER_SOL } from '@solana/web3.js';
import type { QueryFilter } from 'mongoose';
import type { Job } from '../../platform/async/jobs.ts';
import { STATEMENT_PATH } from '../../shared/accounts/notices.ts';
import { AWAITS_COLD_REASON, type TreasuryTrouble } from '../../shared/custody/treasury.ts';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { alertOperators } from '../identity/index.ts';
import { notify } from '../notifications/index.ts';
import {
  delayReasonIn,
  healthRows,
  isWithin,
  lastHealth,
  PAYABLE,
  PAYOUT_JOB,
  readHealth,
  RECENT_MS,
  TREASURY_JOB,
  troubleIn,
  withdrawals,
  type TreasuryHealth,
  type WithdrawalRow,
} from '../withdrawals/index.ts';
import { AWAITS_COLD } from './cold/status.ts';

const IDLE_MS = 5 * MINUTE;
const NOTICES_AT_ONCE = 200;
const REMIND_EVERY_MS: Record<TreasuryTrouble, number> = {
  frozen: DAY,
  out_of_sol: HOUR,
  low_on_sol: DAY,
};

function describe(
  { chain }: Deps,
  trouble: TreasuryTrouble,
  { lamports, payoutsLeft }: TreasuryHealth,
): { title: string; body: string } {
  const remedy = `Send SOL on ${chain.cluster} to ${chain.depositAddress}.`;
  switch (trouble) {
    case 'frozen':
      return {
        title: "The treasury's USDC account is frozen",
        body: `Deposits and withdrawals are paused, and bets from cash go on. Only USDC's issuer can thaw ${chain.depositTokenAccount}.`,
      };
    case 'out_of_sol':
      return {
        title: 'The treasury has run out of SOL',
        body: `No withdrawal can be paid. ${remedy}`,
      };
    case 'low_on_sol':
      return {
        title: 'The treasury is low on SOL',
        body: `It has ${lamports / LAMPORTS_PER_SOL} SOL. Withdrawals that this pays for at the usual fee: ${payoutsLeft.toLocaleString('en-US')}. ${remedy}`,
      };
  }
}

/** Once for all processes when the trouble is new, and then as a reminder. */
async function tellOperators(deps: Deps): Promise<void> {
  const { db, log, now } = deps;
  const health = await lastHealth(db);
  const trouble = troubleIn(health);
  if (!health) return;
  const { alerted = null, alertedAt } = health;
  const isKnown = trouble === alerted;
  if (isKnown && (!trouble || isWithin(REMIND_EVERY_MS[trouble], alertedAt, now()))) return;

  const unchanged = { _id: health._id, alerted, alertedAt: alertedAt ?? { $exists: false } };
  const at = now();
  // The claim lapses in a minute unless it is confirmed, so an alert that fails is not lost.
  const claim = {
    alerted: trouble,
    alertedAt: trouble ? at - REMIND_EVERY_MS[trouble] + MINUTE : at,
  };
  const { matchedCount } = await healthRows(db).updateOne(unchanged, claim);
  if (!isKnown) deps.wake(PAYOUT_JOB);
  if (matchedCount === 0 || !trouble) return;
  const { title, body } = describe(deps, trouble, health);
  log.error(`${title}. ${body}`);
  const key = `treasury:${trouble}:${at}`;
  await alertOperators(deps, { key, title, body, path: '/operator?tab=money' });
  await healthRows(db).updateOne({ _id: health._id, ...claim }, { alertedAt: at });
}

async function tellWaitingTraders(
  deps: Deps,
  reason: string,
  filter: QueryFilter<WithdrawalRow>,
): Promise<void> {
  const waiting = await withdrawals
    .model(deps.db)
    .find(filter, 'accountId')
    .sort({ createdAt: -1 })
    .limit(NOTICES_AT_ONCE)
    .lean();
  const notices = waiting.map(({ _id, accountId }) => ({
    accountId,
    kind: 'withdrawal' as const,
    key: `delayed:${_id}`,
    title: 'Your withdrawal is delayed',
    body: reason,
    path: STATEMENT_PATH,
  }));
  await notify(deps, notices);
}

async function checkTreasury(deps: Deps): Promise<void> {
  const { db, now } = deps;
  const [last, waiting] = await Promise.all([
    lastHealth(db),
    withdrawals.model(db).exists(PAYABLE),
  ]);
  const isFresh = isWithin(waiting ? RECENT_MS : IDLE_MS, last?.readAt, now());
  const reason = delayReasonIn(isFresh ? last : await readHealth(deps));
  await tellOperators(deps);
  if (!waiting) return;
  if (reason) await tellWaitingTraders(deps, reason, PAYABLE);
  await tellWaitingTraders(deps, AWAITS_COLD_REASON, AWAITS_COLD);
}

export function treasuryJob(deps: Deps): Job {
  return { name: TREASURY_JOB, everyMs: 10_000, run: () => checkTreasury(deps) };
}
