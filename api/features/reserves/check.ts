import type { Connection } from 'mongoose';
import type { Job } from '../../platform/async/jobs.ts';
import { toDecimal } from '../../shared/money.ts';
import { freeze, readFreeze } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { readReserves, RECONCILE_JOB } from '../treasury/index.ts';
import { claimJobRun } from './job-claims.ts';
import { checks, type ReservesCheck } from './tables.ts';

const CHECK_EVERY_MS = 30_000;
const LAST = { _id: 'last' } as const;

export function lastReservesCheck(db: Connection): Promise<ReservesCheck | null> {
  return checks(db).findOne(LAST, '-_id').lean();
}

export function describeShortfall({ onChain, owed }: ReservesCheck): string {
  return `The treasury holds ${toDecimal(onChain)} USDC and the site owes ${toDecimal(owed)}, which is ${toDecimal(owed - onChain)} more.`;
}

/** A node that gives no figure throws, so it neither counts as a short check nor clears one. */
export async function recordCheck(
  deps: Deps,
): Promise<{ check: ReservesCheck; before: ReservesCheck | null }> {
  const { slot, onChain, holdings, owed, untraceable } = await readReserves(deps);
  const isShort = onChain + untraceable < owed;
  const { hot, unswept } = holdings;
  const wallets = { hot, unswept, cold: onChain - hot - unswept };
  const check = { slot, onChain, wallets, owed, isShort, checkedAt: deps.now() };
  const before = await checks(deps.db).findOneAndUpdate(LAST, check, { upsert: true }).lean();
  if (onChain !== owed || (before && before.onChain !== before.owed)) deps.wake(RECONCILE_JOB);
  return { check, before };
}

/** Freezes trading and withdrawals when this check and the one before it both fall short. */
export async function checkReserves(deps: Deps): Promise<void> {
  const { check, before } = await recordCheck(deps);
  if (!check.isShort || (await readFreeze(deps.db))) return;
  // The same slot again is the same reading, not a second one.
  if (before?.isShort && before.slot !== check.slot) await deps.ledger.submit(freeze('shortfall'));
  else deps.log.warn(`${describeShortfall(check)} One more such check halts Hunch.`);
}

export function checkingJob(deps: Deps): Job {
  return {
    name: 'check-reserves',
    everyMs: CHECK_EVERY_MS / 6,
    async run() {
      if (await claimJobRun(deps, 'check', CHECK_EVERY_MS)) await checkReserves(deps);
    },
  };
}
