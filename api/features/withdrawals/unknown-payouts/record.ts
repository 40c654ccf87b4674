// USDC that left the treasury with no record in the books: a payout made after the backup from
// which they were restored, or somebody else's use of the treasury's key.
import { rowKey, type Command, type Draft } from '../../../ledger/index.ts';
import type { Outflow } from '../../../solana/index.ts';
import { FREEZE_ROW, imposeFreeze } from '../../controls/index.ts';
import { addAttempt, PAYOUT_MEMO, recordPayment } from '../commands.ts';
import { unknownPayouts, withdrawals, type WithdrawalRow } from '../tables.ts';

/** The memo, signed by the treasury, says that this is the very withdrawal. */
function settlePending(draft: Draft, row: WithdrawalRow, { signature, slot }: Outflow): void {
  // Its bytes were lost with the newer database, and are never needed again.
  const attempt = { signature, base64: '', signedAtSlot: slot, lastValidBlockHeight: 0 };
  addAttempt(draft, row, attempt);
  recordPayment(draft, row, slot);
}

/** Completes the withdrawal that expected this transfer. Any other is an unknown payout. */
export function recordOutflow(outflow: Outflow, elsewhere = 0n): Command<null> {
  const { signature, slot, amount, recipient, memos } = outflow;
  const memo = memos.find((text) => text.startsWith(PAYOUT_MEMO));
  const withdrawalId = memo?.slice(PAYOUT_MEMO.length) ?? null;
  const named = withdrawalId === null ? [] : [rowKey(withdrawals, withdrawalId)];
  return {
    kind: 'record_stray',
    needs: {
      rows: [rowKey(unknownPayouts, signature), FREEZE_ROW, ...named],
      balances: ['withdrawing'],
    },
    decide(draft) {
      const row = withdrawalId === null ? undefined : draft.get(withdrawals, withdrawalId);
      if (draft.get(unknownPayouts, signature)) return null;
      if (row?.attempt?.signature === signature && row.status !== 'failed') {
        if (row.status === 'pending') recordPayment(draft, row, slot);
        return null;
      }

      const wasPending = row?.status === 'pending' && row.amount === amount;
      if (wasPending) settlePending(draft, row, outflow);
      draft.insert(unknownPayouts, {
        _id: signature,
        slot,
        amount,
        recipient,
        withdrawalId,
        accountId: row?.accountId ?? null,
        ...(elsewhere > 0n && { elsewhere }),
        charged: 0n,
        unsettled: wasPending ? 0n : amount,
        createdAt: draft.now,
      });
      // Only a Hunch with newer books writes this memo, and only a thief empties a watched address.
      // Any other loss is the reserves check's.
      if (withdrawalId !== null || elsewhere > 0n) {
        imposeFreeze(draft, wasPending ? 'restore' : 'shortfall');
      }
      return null;
    },
  };
}
