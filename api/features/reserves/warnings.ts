// Tells operators of money that waits on evidence which the node does not give.
import type { Job } from '../../platform/async/jobs.ts';
import { DAY } from '../../shared/time.ts';
import { readFreeze } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { alertOperators } from '../identity/index.ts';
import { lastingSurplusSince, oldestStuckWithdrawal, SURPLUS_ADVICE } from '../treasury/index.ts';
import { claimJobRun } from './job-claims.ts';

const REMIND_EVERY_MS = DAY;

async function warn(deps: Deps, subject: string, title: string, body: string): Promise<void> {
  if (!(await claimJobRun(deps, `warning:${title}`, REMIND_EVERY_MS, subject))) return;
  deps.log.error(`${title}. ${body}`);
  await alertOperators(deps, { key: subject, title, body, path: '/operator?tab=money' });
}

async function warnOfFunding(deps: Deps): Promise<void> {
  const since = await lastingSurplusSince(deps);
  if (since !== null) {
    await warn(deps, `surplus:${since}`, 'A deposit has not been credited', SURPLUS_ADVICE);
  }
  // A freeze holds up every withdrawal, and has an alarm of its own.
  const stuckId = (await readFreeze(deps.db)) ? null : await oldestStuckWithdrawal(deps);
  if (stuckId !== null) {
    const body = 'The console says why, and what you can do.';
    await warn(deps, `stuck:${stuckId}`, 'A withdrawal is stuck', body);
  }
}

export function warningsJob(deps: Deps): Job {
  return { name: 'warn-of-funding', everyMs: 30_000, run: () => warnOfFunding(deps) };
}
