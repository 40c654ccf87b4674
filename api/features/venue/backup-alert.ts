import type { Job } from '../../platform/async/jobs.ts';
import { continuousBackupOf } from '../../platform/db/backup-marks.ts';
import { consolePath } from '../../shared/operator-queues.ts';
import { DAY, inUtc, MINUTE } from '../../shared/time.ts';
import { WHY_BEHIND } from '../../shared/venue/backup.ts';
import type { Deps } from '../deps.ts';
import { alertOperators } from '../identity/index.ts';

/** A server that has just started needs a moment to catch up. */
const LOOKS_BEFORE_ALERT = 5;

/** Tells operators, once a day, that the continuous backup has stopped. */
export function backupAlertJob(deps: Deps): Job {
  const { db, settings, now } = deps;
  let looksBehind = 0;

  async function run(): Promise<void> {
    const { state, copiedAt } = await continuousBackupOf(db, settings, now());
    looksBehind = state === 'behind' ? looksBehind + 1 : 0;
    if (looksBehind < LOOKS_BEFORE_ALERT) return;
    const since = copiedAt === undefined ? '' : ` since ${inUtc(copiedAt)}`;
    await alertOperators(deps, {
      key: `backup:${copiedAt ?? 'none'}:${Math.floor(now() / DAY)}`,
      title: 'The continuous backup is behind',
      body: `It lacks everything${since}. ${WHY_BEHIND}`,
      path: consolePath('checklist'),
    });
  }
  return { name: 'watch-backup', everyMs: MINUTE, run };
}
