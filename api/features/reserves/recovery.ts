import type { Command } from '../../ledger/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import { restoreState, unmarkRestore } from '../../platform/db/restore-mark.ts';
import { HunchError, refuse } from '../../shared/errors.ts';
import { toIso } from '../../shared/time.ts';
import type { FreezeView } from '../../shared/views.ts';
import {
  asOperator,
  freeze,
  FREEZE_ROW,
  liftFreeze,
  readFreeze,
  type Freeze,
} from '../controls/index.ts';
import { watchEveryAddress } from '../custody/index.ts';
import type { Deps } from '../deps.ts';
import { catchUpWithChain, hasPendingWithdrawals, readUnknownOutflow } from '../treasury/index.ts';
import { raiseAlarm } from './alarm.ts';
import { Reconciler } from './reconciler.ts';

function lift(seen: Freeze): Command<null> {
  return {
    kind: 'lift_freeze',
    needs: { rows: [FREEZE_ROW] },
    decide: (draft) =>
      liftFreeze(draft, seen)
        ? null
        : refuse('not_reconciled', 'Something has changed meanwhile. Look again.'),
  };
}

/** A restore's freeze ends by itself if all agrees, and otherwise becomes a shortfall. */
async function endRestore(deps: Deps, reconciler: Reconciler, frozen: Freeze): Promise<void> {
  const obstacle = await reconciler.obstacleTo(frozen);
  if (obstacle?.isShortfall) await deps.ledger.submit(freeze('shortfall'));
  if (obstacle) return;
  // Another process may have been first, which is no failure.
  await deps.ledger.submit({ ...lift(frozen), decide: (draft) => liftFreeze(draft, frozen) });
}

export function recoveryJob(deps: Deps, reconciler: Reconciler): Job {
  return {
    name: 'tend-freeze',
    everyMs: 3_000,
    async run() {
      const frozen = await readFreeze(deps.db);
      if (!frozen) return;
      if (frozen.cause === 'restore') return endRestore(deps, reconciler, frozen);
      await raiseAlarm(deps, frozen);
      await reconciler.heightToOutlast(frozen);
    },
  };
}

/**
 * Runs before any job or request. Books put back by other means than `hunch restore` bear no mark,
 * so whenever they hold a pending withdrawal the chain is read first: it may have been paid.
 */
export async function guardAgainstOlderBooks(deps: Deps): Promise<void> {
  const { db, ledger, chain, log } = deps;
  const isRestored = (await restoreState(db)) === 'whole';
  if (isRestored) {
    await ledger.submit(freeze('restore'));
    await watchEveryAddress(deps);
    await unmarkRestore(db);
    // A real cluster's history can be long, and the jobs will read it.
    if (chain.cluster !== 'localnet') return;
  } else if (!(await hasPendingWithdrawals(db))) {
    return;
  }

  try {
    await catchUpWithChain(deps);
    // The history may omit that payout, but the treasury's account cannot.
    const unknown = isRestored ? null : await readUnknownOutflow(deps);
    if (unknown && unknown.missing > unknown.signed) await ledger.submit(freeze('restore'));
    const frozen = await readFreeze(db);
    if (frozen?.cause === 'restore') await endRestore(deps, new Reconciler(deps), frozen);
  } catch (error) {
    log.warn({ err: error }, 'The chain could not be read at start');
  }
}

export async function describeFreeze(
  { db }: Deps,
  reconciler: Reconciler,
): Promise<FreezeView | null> {
  const frozen = await readFreeze(db);
  if (!frozen) return null;
  return {
    cause: frozen.cause,
    since: toIso(frozen.since),
    obstacle: await reconciler.explain(frozen),
  };
}

/** No operator can lift it over an obstacle: the first to withdraw would leave the loss to the last. */
export async function resume(
  { db, ledger }: Deps,
  reconciler: Reconciler,
  operatorId: string,
  reason: string,
): Promise<null> {
  const frozen = await readFreeze(db);
  if (!frozen) return null;
  const obstacle = await reconciler.obstacleTo(frozen);
  if (obstacle) throw new HunchError('not_reconciled', obstacle.why);
  const action = { action: 'lift_freeze', target: null, reason };
  return ledger.submit(asOperator(operatorId, action, lift(frozen)));
}
