// The ways out of a hold. A held withdrawal has never been signed, so it can be refunded at once.
import { rowKey, type Command } from '../../ledger/index.ts';
import { refuse } from '../../shared/errors.ts';
import { FREEZE_REASONS } from '../../shared/oversight.ts';
import { FREEZE_ROW, freezeIn, ownControl } from '../oversight/index.ts';
import { withdrawals, type WithdrawalRow } from './tables.ts';
import { refund } from './withdrawal-commands.ts';

const NOT_HELD = refuse('not_held', 'This withdrawal is no longer held.');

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
export function releaseWithdrawal({ _id }: WithdrawalRow): Command<null> {
  return {
    kind: 'release_withdrawal',
    needs: { rows: [rowKey(withdrawals, _id)] },
    decide(draft) {
      const row = draft.get(withdrawals, _id);
      if (row?.held && !row.awaitsOperator && (row.heldUntil ?? 0) <= draft.now) {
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
