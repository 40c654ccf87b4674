import { DUPLICATE_KEY } from '../../platform/db/database.ts';
import { codeOf } from '../../platform/startup-error.ts';
import { MINUTE } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { jobClaims } from './tables.ts';

/**
 * True for one process in each period, and at once for a new subject. A claim with a shorter
 * `leaseMs` lapses after that, unless it is confirmed.
 */
export async function claimJobRun(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  name: string,
  periodMs: number,
  subject = '',
  leaseMs = periodMs,
): Promise<boolean> {
  const takenAt = now();
  // A claim in the far future was made by a wrong clock, and must not hold up the others.
  const recently = { $gt: takenAt - periodMs, $lt: takenAt + periodMs };
  const free = { _id: name, $nor: [{ subject, takenAt: recently }] };
  try {
    await jobClaims(db).updateOne(
      free,
      { takenAt: takenAt - periodMs + leaseMs, subject },
      { upsert: true },
    );
    return true;
  } catch (error) {
    if (codeOf(error) === DUPLICATE_KEY) return false;
    throw error;
  }
}

/** Once in each period for all processes. Work that fails, or dies with its process, is repeated. */
export async function oncePerPeriod(
  deps: Pick<Deps, 'db' | 'now'>,
  { name, periodMs, subject }: { name: string; periodMs: number; subject: string },
  work: () => Promise<void>,
): Promise<void> {
  if (!(await claimJobRun(deps, name, periodMs, subject, MINUTE))) return;
  await work();
  await jobClaims(deps.db).updateOne({ _id: name, subject }, { takenAt: deps.now() });
}
