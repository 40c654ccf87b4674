// Whether the treasury can take and pay money. All processes share the last reading.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Connection } from 'mongoose';
import { DELAY_REASONS, type TreasuryTrouble } from '../../shared/custody/treasury.ts';
import type { Time } from '../../shared/time.ts';
import type { WithdrawalView } from '../../shared/views.ts';
import { readTreasuryAccounts } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';
import { countWithdrawalsToday } from './limits.ts';
import { healthRows, type HealthRow, type TreasuryHealth } from './tables.ts';

type HealthDeps = Pick<Deps, 'db' | 'chain' | 'now'>;

export const TREASURY_JOB = 'check-treasury';
/** How old a reading may be while someone is paying or waiting to be paid. */
export const RECENT_MS = 30_000;
/** SOL is also low once it would not last this many days like the last one. */
const RUNWAY_DAYS = 30;
const FREEZE_CHECK_TIMEOUT_MS = 1_000;

export function troubleIn(health: TreasuryHealth | null): TreasuryTrouble | null {
  if (health?.frozen) return 'frozen';
  if (health?.payoutsLeft === 0) return 'out_of_sol';
  return health?.lowOnSol ? 'low_on_sol' : null;
}

/** Why no withdrawal can be paid, if none can. */
export function delayReasonIn(health: TreasuryHealth | null): string | undefined {
  const trouble = troubleIn(health);
  return trouble ? DELAY_REASONS[trouble] : undefined;
}

/** Null before the first reading. */
export function lastHealth(db: Connection): Promise<HealthRow | null> {
  return healthRows(db).findById('treasury').lean().exec();
}

/** Adds to a withdrawal why the treasury cannot pay it, if that is what it waits for. */
export async function delayExplainer(
  db: Connection,
): Promise<(view: WithdrawalView) => WithdrawalView> {
  const delayReason = delayReasonIn(await lastHealth(db));
  return (view) =>
    delayReason && view.status === 'pending' && !view.hold ? { ...view, delayReason } : view;
}

/** Asks the node, in one call, and stores the answer. */
export async function readHealth(deps: HealthDeps): Promise<TreasuryHealth> {
  const [accounts, today] = await Promise.all([
    readTreasuryAccounts(deps.chain),
    countWithdrawalsToday(deps),
  ]);
  const lowOnSol = accounts.lowOnSol || accounts.payoutsLeft < today * RUNWAY_DAYS;
  const health = { ...accounts, lowOnSol, readAt: deps.now() };
  await healthRows(deps.db).updateOne({ _id: 'treasury' }, health, { upsert: true });
  return health;
}

/** A reading from the future was taken by a wrong clock. */
export function isWithin(ageMs: number, time: Time | undefined, now: Time): boolean {
  return time !== undefined && Math.abs(now - time) < ageMs;
}

/**
 * For a caller who may be about to deposit. It answers with the last that is known, rather than
 * fail or wait long for the node or the database: a transfer to a frozen account loses no USDC.
 */
export function freezeChecker(deps: Deps): (asCaller: () => Promise<Deps>) => Promise<boolean> {
  let isFrozen = false;

  async function refresh(asCaller: () => Promise<Deps>): Promise<void> {
    const last = await lastHealth(deps.db);
    isFrozen = last?.frozen ?? false;
    if (isWithin(RECENT_MS, last?.readAt, deps.now())) return;
    isFrozen = (await readHealth(await asCaller())).frozen;
    deps.wake(TREASURY_JOB);
  }

  return async (asCaller) => {
    const patience = sleep(FREEZE_CHECK_TIMEOUT_MS, undefined, { ref: false });
    await Promise.race([refresh(asCaller).catch(() => undefined), patience]);
    return isFrozen;
  };
}
