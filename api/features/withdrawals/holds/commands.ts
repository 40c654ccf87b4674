// The ways out of a hold. A held withdrawal has never been signed, so it can be refunded at once.
import { rowKey, timelineIn, type Command } from '../../../ledger/index.ts';
import { lastRestoreAt, waitEnd, type Timeline } from '../../../platform/time/deadlines.ts';
import { FREEZE_REASONS } from '../../../shared/controls.ts';
import { refuse } from '../../../shared/errors.ts';
import type { Time } from '../../../shared/time.ts';
import { FREEZE_ROW, freezeIn, ownControl, withdrawalHoldIn } from '../../controls/index.ts';
import { refund } from '../commands.ts';
import { withdrawals, type WithdrawalRow } from '../tables.ts';

const NOT_HELD = refuse('not_held', 'This withdrawal is no longer held.');

/** When its wait for a new wallet ends. Null if it has none, or that is over. */
export function holdEnd({ createdAt, heldUntil }: WithdrawalRow, timeline: Timeline): Time | null {
  const end = heldUntil ? waitEnd({ from: createdAt, until: heldUntil }, timeline) : 0;
  return end > timeline.now ? end : null;
}

/** It came back with a backup, and may have been cancelled or refused after that was taken. */
export function isRevived({ createdAt }: WithdrawalRow, timeline: Timeline): boolean {
  return createdAt < (lastRestoreAt(timeline) ?? 0);
}

export function mayBeReleased(row: WithdrawalRow, timeline: Timeline): boolean {
  return !row.awaitsOperator && holdEnd(row, timeline) === null && !isRevived(row, timeline);
}

export function noteAnnounced({ _id }: WithdrawalRow): Command<null> {
  return {
    kind: 'announce_hold',
    needs: {},
    decide(draft) {
      draft.update(withdrawals, _id, { announced: true });
      return null;
    },
  };
}

export function approveWithdrawal({ _id }: WithdrawalRow): Command<null> {
  return {
    kind: 'approve_withdrawal',
    needs: { rows: [rowKey(withdrawals, _id)] },
    decide(draft) {
      const row = draft.get(withdrawals, _id);
      if (!row?.held) return NOT_HELD;
      if (!row.awaitsOperator) return refuse('not_held', 'This withdrawal needs no approval.');
      draft.update(withdrawals, _id, { awaitsOperator: false });
      return null;
    },
  };
}

/** Hands it to the payout job, if nothing holds it any more. */
export function releaseWithdrawal({ _id, accountId }: WithdrawalRow): Command<null> {
  return {
    kind: 'release_withdrawal',
    needs: { rows: [rowKey(withdrawals, _id), ownControl(accountId)] },
    decide(draft) {
      if (withdrawalHoldIn(draft, accountId) !== null) return null;
      const row = draft.get(withdrawals, _id);
      if (row?.held && mayBeReleased(row, timelineIn(draft))) {
        draft.update(withdrawals, _id, { held: false, releasedAt: draft.now });
      }
      return null;
    },
  };
}

/** Repeating it for the same cause changes nothing. */
export function returnWithdrawal({ _id, accountId }: WithdrawalRow, cause: string): Command<null> {
  const reason = `${cause} The money is back in your cash.`;
  return {
    kind: 'return_withdrawal',
    needs: {
      rows: [rowKey(withdrawals, _id), ownControl(accountId), FREEZE_ROW],
      balances: ['withdrawing'],
    },
    decide(draft) {
      const row = draft.get(withdrawals, _id);
      if (!row?.held) return row?.failureReason === reason ? null : NOT_HELD;
      // After a restore, what the books call held may since have been paid.
      const freeze = freezeIn(draft);
      if (freeze) return refuse('withdrawals_halted', FREEZE_REASONS[freeze.cause]);
      refund(draft, row, reason);
      return null;
    },
  };
}
