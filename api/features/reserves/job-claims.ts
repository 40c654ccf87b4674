import { DUPLICATE_KEY } from '../../platform/db/database.ts';
import { codeOf } from '../../platform/startup-error.ts';
import type { Deps } from '../deps.ts';
import { jobClaims } from './tables.ts';

/** True for one process in each period, and at once for a new subject. */
export async function claimJobRun(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  name: string,
  periodMs: number,
  subject = '',
): Promise<boolean> {
  const takenAt = now();
  // A claim in the far future was made by a wrong clock, and must not hold up the others.
  const recently = { $gt: takenAt - periodMs, $lt: takenAt + periodMs };
  const free = { _id: name, $nor: [{ subject, takenAt: recently }] };
  try {
    await jobClaims(db).updateOne(free, { takenAt, subject }, { upsert: true });
    return true;
  } catch (error) {
    if (codeOf(error) === DUPLICATE_KEY) return false;
    throw error;
  }
}
