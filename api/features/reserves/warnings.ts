// Tells operators of money that waits on evidence which the node does not give.
import type { Job } from '../../platform/async/jobs.ts';
import { toDecimal } from '../../shared/money.ts';
import { DAY, MINUTE } from '../../shared/time.ts';
import { readFreeze } from '../controls/index.ts';
import { addressDifferingSince, custodyRecordsIn, frozenAddresses } from '../custody/index.ts';
import type { Deps } from '../deps.ts';
import { alertOperators } from '../identity/index.ts';
import {
  oldestAwaitingCold,
  readColdNeed,
  WARNINGS_JOB,
  lastingSurplusSince,
  oldestStuckWithdrawal,
  SURPLUS_ADVICE,
} from '../treasury/index.ts';
import { oncePerPeriod } from './job-claims.ts';

const REMIND_EVERY_MS = DAY;
/** Far longer than a transaction takes to land or expire, and then to be listed. */
const LASTING_MS = 10 * MINUTE;
/** Far longer than the 300 blocks that a restore's freeze must last. */
const LONG_RESTORE_MS = 10 * MINUTE;

async function warn(
  deps: Deps,
  subject: string,
  title: string,
  body: string,
  level: 'warn' | 'error' = 'error',
): Promise<void> {
  const claim = { name: `warning:${title}`, periodMs: REMIND_EVERY_MS, subject };
  await oncePerPeriod(deps, claim, async () => {
    deps.log[level](`${title}. ${body}`);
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
    await warn(deps, `restore:${freeze.since}`, 'The site is still halted after a restore', body);
  }
  // A freeze holds up every withdrawal, and operators are told of the freeze itself.
  const stuckId = freeze ? null : await oldestStuckWithdrawal(deps);
  if (stuckId !== null) await warn(deps, `stuck:${stuckId}`, 'A withdrawal is stuck', body);
}

async function warnOfWallets(deps: Deps): Promise<void> {
  const { db, chain, now } = deps;
  const waitingId = await oldestAwaitingCold(db);
  const need = waitingId === null ? 0n : await readColdNeed(db);
  if (need > 0n) {
    const body = `Send at least ${toDecimal(need)} USDC from the cold wallet to the treasury, ${chain.depositAddress}.`;
    await warn(deps, `cold:${waitingId}`, 'A withdrawal waits for the cold wallet', body, 'warn');
  }

  const differing = await addressDifferingSince(db, now() - LASTING_MS);
  if (differing) {
    const body = `The balance of ${differing.address} differs from the books, and the Solana node's history does not say why. If this lasts, use a node that has the whole history.`;
    await warn(deps, `address:${differing._id}`, 'A deposit address is not reconciled', body);
  }
  const records = custodyRecordsIn(db);
  const frozen = await frozenAddresses(records);
  if (frozen.length > 0) {
    const places = frozen.map(({ address, amount }) => `${toDecimal(amount)} USDC at ${address}`);
    const body = `USDC's issuer has frozen ${places.join(', ')}. It counts in the reserves, but can pay no withdrawal.`;
    await warn(deps, `frozen:${frozen.length}`, 'A deposit address is frozen', body);
  }
  for (const { sending } of await records.coldWallets()) {
    if (!sending || now() - sending.signedAt < LASTING_MS) continue;
    const { signature } = sending.attempt;
    const body = `The Solana node does not show how ${signature} ended, and no more is sent until it does. Use a node that has the whole history.`;
    await warn(deps, `to-cold:${signature}`, 'A transfer to the cold wallet is in doubt', body);
  }
}

export function warningsJob(deps: Deps): Job {
  return {
    name: WARNINGS_JOB,
    everyMs: 30_000,
    async run() {
      await warnOfFunding(deps);
      await warnOfWallets(deps);
    },
  };
}
