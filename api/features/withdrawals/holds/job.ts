// Tells of each new hold, and ends those whose wait is over or whose wallet is gone.
import { readTimeline } from '../../../ledger/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { findPage } from '../../../platform/db/paging.ts';
import { ERROR_STATUS, HunchError } from '../../../shared/errors.ts';
import { toDecimal } from '../../../shared/money.ts';
import { inUtc } from '../../../shared/time.ts';
import { readWithdrawalHold } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { queueOwnerAlert, findDestinations, HOLDS_JOB, HOUSE_ID } from '../../identity/index.ts';
import { PAYOUT_JOB } from '../commands.ts';
import { OLDEST_FIRST } from '../queues.ts';
import { HELD, withdrawals, type WithdrawalRow } from '../tables.ts';
import {
  isRevived,
  mayBeReleased,
  noteAnnounced,
  releaseWithdrawal,
  returnWithdrawal,
} from './commands.ts';

const HOLDS_AT_ONCE = 500;
const RESTORED =
  'It was on hold in a backup that this site was restored from, so ask for it again.';

/** Told first and noted after, so a crash can lose no warning, though it may send one twice. */
async function announce(deps: Deps, row: WithdrawalRow): Promise<void> {
  const amount = `$${toDecimal(row.amount)}`;
  const accountHold = await readWithdrawalHold(deps, row.accountId);
  const waits = [
    accountHold && `until ${inUtc(accountHold)}, because an operator has held your withdrawals`,
    row.heldUntil && `until ${inUtc(row.heldUntil)}, because the wallet is new`,
    row.awaitsOperator && "for an operator's approval",
  ].filter(Boolean);
  await queueOwnerAlert(deps, row.accountId, {
    key: `hold:${row._id}`,
    title: `Your withdrawal of ${amount} is on hold`,
    body: `It goes to ${row.walletAddress}, and waits ${waits.join(', and ') || 'only a moment more'}. Until then you can cancel it.`,
    path: '/settings/wallets',
  });
  await deps.ledger.submit(noteAnnounced(row));
}

async function review(deps: Deps, held: WithdrawalRow[]): Promise<void> {
  const { db, ledger } = deps;
  const timeline = await readTimeline(deps);
  const destinationOf = await findDestinations(db, held);
  for (const row of held) {
    if (isRevived(row, timeline)) {
      await ledger.submit(returnWithdrawal(row, RESTORED)).catch(unlessRefused);
      continue;
    }
    if (!row.announced) await announce(deps, row);
    const wallet = destinationOf(row);
    // A wallet that was removed and proven again has a wait of its own, which this must not skip.
    const isGone =
      row.accountId === HOUSE_ID
        ? row.walletAddress !== deps.settings.houseAddress
        : !wallet || (wallet.payableAt ?? 0) > (row.heldUntil ?? row.createdAt);
    if (isGone) {
      await ledger.submit(returnWithdrawal(row, 'Its wallet was removed.')).catch(unlessRefused);
    } else if (mayBeReleased(row, timeline)) {
      await ledger.submit(releaseWithdrawal(row));
      deps.wake(PAYOUT_JOB);
    }
  }
}

/** Another process was first, or a freeze puts it off until a later run. */
function unlessRefused(error: unknown): void {
  if (!(error instanceof HunchError && ERROR_STATUS[error.code] === 409)) throw error;
}

/** The only way from a hold to a payout, so that the wallet is always looked at once more. */
export function holdsJob(deps: Deps): Job {
  return {
    name: HOLDS_JOB,
    everyMs: 30_000,
    async run(stopping) {
      let cursor: string | undefined;
      do {
        const page = { limit: HOLDS_AT_ONCE, cursor };
        const found = await findPage(withdrawals.model(deps.db), HELD, OLDEST_FIRST, page);
        if (found.items.length > 0) await review(deps, found.items);
        cursor = found.nextCursor;
      } while (cursor && !stopping.aborted);
    },
  };
}
