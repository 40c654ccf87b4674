// Tells operators of money that waits on evidence which the node does not give.
import type { Job } from '../../platform/async/jobs.ts';
import { DAY, MINUTE } from '../../shared/time.ts';
import { readFreeze } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { alertOperators } from '../identity/index.ts';
import { lastingSurplusSince, oldestStuckWithdrawal, SURPLUS_ADVICE } from '../treasury/index.ts';
import { oncePerPeriod } from './job-claims.ts';

const REMIND_EVERY_MS = DAY;
/** Far longer than the 300 blocks that a restore's freeze must last. */
const LONG_RESTORE_MS = 10 * MINUTE;

async function warn(deps: Deps, subject: string, title: string, body: string): Promise<void> {
  const claim = { name: `warning:${title}`, periodMs: REMIND_EVERY_MS, subject };
  await oncePerPeriod(deps, claim, async () => {
    deps.log.error(`${title}. ${body}`);
    await alertOperators(deps, { key: subject, title, body, path: '/operator?tab=money' });
  });
}

async function warnOfFunding(deps: Deps): Promise<void> {
  const since = await lastingSurplusSince(deps);
  if (since !== null) {
    await warn(deps, `surplus:${since}`, 'A deposit has not been credited', SURPLUS_ADVICE);
  }
  const body = 'The console says why, and what you can do.';
  const freeze = await readFreeze(deps.db);
  if (freeze?.cause === 'restore' && deps.now() - freeze.since >= LONG_RESTORE_MS) {
    await warn(deps, `restore:${freeze.since}`, 'Hunch is still halted after a restore', body);
  }
  // A freeze holds up every withdrawal, and operators are told of the freeze itself.
  const stuckId = freeze ? null : await oldestStuckWithdrawal(deps);
  if (stuckId !== null) await warn(deps, `stuck:${stuckId}`, 'A withdrawal is stuck', body);
}

export function warningsJob(deps: Deps): Job {
  return { name: 'warn-of-funding', everyMs: 30_000, run: () => warnOfFunding(deps) };
}
