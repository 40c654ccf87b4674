import type { Job } from '../../platform/async/jobs.ts';
import { readVenueName } from '../../platform/venue/index.ts';
import { DAY, inUtc, MINUTE } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { notifyOperators } from './alerts.ts';

export const MAIL_WATCH_JOB = 'mail-watch';

/** A shorter outage mends itself. */
const TELL_AFTER_MS = 5 * MINUTE;

/** Tells the log, and operators by inbox and push, each day that mail is failing. */
export function mailWatchJob(deps: Deps): Job {
  let toldOf: string | undefined;
  return {
    name: MAIL_WATCH_JOB,
    everyMs: MINUTE,
    async run() {
      const outage = await deps.mail.outage();
      if (!outage || deps.now() - outage.since < TELL_AFTER_MS) return;
      const key = `mail-outage:${Math.floor(deps.now() / DAY)}:${outage.since}`;
      if (key === toldOf) return;
      const title = `${await readVenueName(deps.db)} cannot send email`;
      const body = `Nothing has been sent since ${inUtc(outage.since)}, so reset links and security alerts are waiting. The last error: ${outage.reason}`;
      deps.log.error(`${title}. ${body}`);
      await notifyOperators(deps, { key, title, body, path: '/operator' });
      toldOf = key;
    },
  };
}
