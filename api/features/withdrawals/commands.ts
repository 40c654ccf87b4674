// A withdrawal's steps in the ledger. Each step after the first names the attempt that its caller
// looked at, and does nothing if another process has moved on from there.
import { byCallerId, rowKey, transactions, type Command, type Draft } from '../../ledger/index.ts';
import { derivedId } from '../../platform/ids.ts';
import { FREEZE_REASONS } from '../../shared/controls.ts';
import { refuse, refuseField } from '../../shared/errors.ts';
import { MIN_WITHDRAWAL } from '../../shared/limits.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import { DAY } from '../../shared/time.ts';
import {
  addToRollingTotal,
  addWithdrawOnly,
  closureRefusal,
  FREEZE_ROW,
  freezeIn,
  ownControl,
  takeWithdrawOnly,
  totalSince,
  withdrawalHoldIn,
} from '../controls/index.ts';
import { HOUSE_ID } from '../identity/index.ts';
import { unreviewed, withdrawals, type Attempt, type WithdrawalRow } from './tables.ts';

export interface NewWithdrawal {
  id: string;
  walletAddress: string;
  amount: Micros;
}

export interface WithdrawalTerms {
  /** When the wallet's wait ends, if it has one. */
  payableAt?: number | undefined;
  reviewAbove?: Micros | null;
  /** On top of the amount, for opening the payee's USDC account. */
  accountFee?: Micros | undefined;
}

const REVIEW_WINDOW_MS = DAY;

/** The treasury's job, which a withdrawal wakes once it may be paid. */
export const PAYOUT_JOB = 'pay-withdrawals';
export const PAYOUT_MEMO = 'hunch-withdrawal:';

export function withdrawalId(accountId: string, requestId: string): string {
  return derivedId('withdrawal', accountId, requestId);
}

/** By a day's total, or splitting a withdrawal would be enough to pass. */
function countForReview(draft: Draft, accountId: string, amount: Micros, limit: Micros): boolean {
  const earlier = draft.get(unreviewed, accountId)?.tally ?? [];
  if (totalSince(earlier, draft.now - REVIEW_WINDOW_MS) + amount > limit) return true;
  const tally = addToRollingTotal(earlier, amount, draft.now, REVIEW_WINDOW_MS);
  draft.update(unreviewed, accountId, { tally });
  return false;
}

/** Takes the amount out of cash and holds it until the payout has landed or failed for good. */
export function reserveWithdrawal(
  accountId: string,
  request: NewWithdrawal,
  { payableAt = 0, reviewAbove = null, accountFee = 0n }: WithdrawalTerms = {},
): Command<null> {
  const { id, walletAddress, amount } = request;
  const from = `cash:${accountId}` as const;
  return {
    kind: 'reserve_withdrawal',
    idempotency: byCallerId(accountId, id, { walletAddress, amount }),
    needs: {
      balances: [from],
      rows: [FREEZE_ROW, ownControl(accountId), rowKey(unreviewed, accountId)],
    },
    decide(draft) {
      const freeze = freezeIn(draft);
      if (freeze) return refuse('withdrawals_halted', FREEZE_REASONS[freeze.cause]);
      const closed = closureRefusal(draft, accountId);
      if (closed) return closed;
      const cash = draft.balance(from);
      const total = amount + accountFee;
      if (total > cash) {
        const fee = accountFee > 0n ? `, and the USDC account costs $${toDecimal(accountFee)}` : '';
        const message = `You have only $${toDecimal(cash)} of cash to withdraw${fee}.`;
        return refuse('insufficient_cash', message);
      }
      if (amount < MIN_WITHDRAWAL && total !== cash) {
        const least = `$${toDecimal(MIN_WITHDRAWAL)}`;
        return refuseField('amount', `Withdraw at least ${least}, or all of your cash.`);
      }
      draft.post([{ from, to: 'withdrawing', amount: total }]);
      const heldUntil = payableAt > draft.now ? payableAt : null;
      const awaitsOperator =
        reviewAbove !== null && countForReview(draft, accountId, amount, reviewAbove);
      const held =
        heldUntil !== null || awaitsOperator || withdrawalHoldIn(draft, accountId) !== null;
      const common = { accountId, amount, status: 'pending' } as const;
      draft.insert(withdrawals, {
        _id: withdrawalId(accountId, id),
        ...common,
        requestId: id,
        walletAddress,
        attempts: 0,
        attempt: null,
        slot: null,
        failureReason: null,
        ...(held && { held, heldUntil, awaitsOperator }),
        withdrawOnly: takeWithdrawOnly(draft, accountId, total),
        transactionId: draft.addTransaction({ ...common, type: 'withdrawal', cashChange: -amount }),
        ...(accountFee > 0n && {
          accountFee,
          feeTransactionId: draft.addTransaction({
            ...common,
            type: 'account_fee',
            amount: accountFee,
            cashChange: -accountFee,
          }),
        }),
        createdAt: draft.now,
      });
      return null;
    },
  };
}

/** Answers with the withdrawal as it then stands, whether or not the step was still due. */
function step(
  kind: string,
  seen: WithdrawalRow,
  take: (draft: Draft) => void,
): Command<WithdrawalRow | undefined> {
  return {
    kind,
    needs: {
      rows: [rowKey(withdrawals, seen._id), FREEZE_ROW, ownControl(seen.accountId)],
      balances: ['withdrawing'],
    },
    decide(draft) {
      const row = draft.get(withdrawals, seen._id);
      if (row?.status === 'pending' && !row.held && row.attempts === seen.attempts) take(draft);
      return draft.get(withdrawals, seen._id);
    },
  };
}

type Step = ReturnType<typeof step>;

export function addAttempt(draft: Draft, row: WithdrawalRow, attempt: Attempt): void {
  const earlier = row.attempt && {
    earlierSignatures: [...(row.earlierSignatures ?? []), row.attempt.signature],
  };
  draft.update(withdrawals, row._id, { attempt, attempts: row.attempts + 1, ...earlier });
  if (row.awaitsCold) draft.update(withdrawals, row._id, { awaitsCold: false });
  draft.update(transactions, row.transactionId, { txSignature: attempt.signature });
}

const HELD_AFTER_FAILURE =
  'The transfer failed, and an operator has since held your withdrawals. The money is back in your cash.';

/**
 * Only for a withdrawal whose last bytes, if it has any, are proven to have paid nothing. All bytes
 * pass through here before they are sent, so this is where a hold on the account stops them.
 */
export function storeAttempt(seen: WithdrawalRow, attempt: Attempt): Step {
  return step('sign_withdrawal', seen, (draft) => {
    if (freezeIn(draft)) return;
    if (withdrawalHoldIn(draft, seen.accountId) === null) addAttempt(draft, seen, attempt);
    else if (seen.attempt) refund(draft, seen, HELD_AFTER_FAILURE);
    else draft.update(withdrawals, seen._id, { held: true, announced: true });
  });
}

/** The house gets it for an account that was opened, and otherwise the trader has it back. */
function settleAccountFee(draft: Draft, row: WithdrawalRow, wasOpened: boolean): void {
  const { accountFee: amount, feeTransactionId } = row;
  if (!amount || !feeTransactionId) return;
  const accountId = wasOpened ? HOUSE_ID : row.accountId;
  draft.post([{ from: 'withdrawing', to: `cash:${accountId}`, amount }]);
  if (!wasOpened) {
    draft.update(transactions, feeTransactionId, { status: 'failed', cashChange: 0n });
    return;
  }
  const status = 'completed';
  draft.update(transactions, feeTransactionId, { status });
  draft.addTransaction({ accountId, type: 'account_fee', status, amount, cashChange: amount });
}

export function awaitColdWallet(seen: WithdrawalRow): Step {
  return step('await_cold_wallet', seen, (draft) => {
    draft.update(withdrawals, seen._id, { awaitsCold: true });
  });
}

export function recordPayment(draft: Draft, row: WithdrawalRow, slot: number): void {
  draft.post([{ from: 'withdrawing', to: 'chain', amount: row.amount }]);
  settleAccountFee(draft, row, row.attempt?.opensAccount ?? false);
  draft.update(withdrawals, row._id, { status: 'completed', slot, held: false });
  draft.update(transactions, row.transactionId, { status: 'completed' });
}

export function completeWithdrawal(seen: WithdrawalRow, slot: number): Step {
  return step('complete_withdrawal', seen, (draft) => recordPayment(draft, seen, slot));
}

export function refund(draft: Draft, row: WithdrawalRow, failureReason: string): void {
  draft.post([{ from: 'withdrawing', to: `cash:${row.accountId}`, amount: row.amount }]);
  settleAccountFee(draft, row, false);
  addWithdrawOnly(draft, row.accountId, row.withdrawOnly ?? 0n);
  draft.update(withdrawals, row._id, { status: 'failed', failureReason, held: false });
  const undone = { status: 'failed', cashChange: 0n, txSignature: null } as const;
  draft.update(transactions, row.transactionId, undone);
}

/** Only for a withdrawal whose last bytes are proven to have paid nothing. */
export function refundWithdrawal(seen: WithdrawalRow, failureReason: string): Step {
  return step('refund_withdrawal', seen, (draft) => {
    if (!freezeIn(draft)) refund(draft, seen, failureReason);
  });
}
