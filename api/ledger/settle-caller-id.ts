import { ERROR_STATUS, HunchError, isRefusal, refuse } from '../shared/errors.ts';
import { byCallerId } from './command.ts';
import type { Ledger } from './ledger.ts';
import { receipts } from './money-tables.ts';
import { rowKey } from './table.ts';

/**
 * Whether the write with a caller's id was carried out. An id that is still free is used up first,
 * so a copy of the write that some process still holds cannot make the answer untrue.
 */
export async function settleCallerId(
  ledger: Ledger,
  accountId: string,
  id: string,
): Promise<boolean> {
  const idempotency = byCallerId(accountId, id, {});
  const refusal = refuse('write_cancelled', 'This request came too late, so nothing was done.');
  // It is refused either way: by its own decision, or because the id is taken.
  await ledger
    .submit({ kind: 'cancel_write', idempotency, needs: {}, decide: () => refusal })
    .catch((error: unknown) => {
      if (!(error instanceof HunchError) || ERROR_STATUS[error.code] !== 409) throw error;
    });
  return ledger.read({
    needs: { rows: [rowKey(receipts, idempotency.key)] },
    look: (view) => !isRefusal(view.get(receipts, idempotency.key)?.answer),
  });
}

/** The stored answer of a write with a caller's id that was carried out. */
export function answerToCallerId(ledger: Ledger, accountId: string, id: string): Promise<unknown> {
  const { key } = byCallerId(accountId, id, {});
  return ledger.read({
    needs: { rows: [rowKey(receipts, key)] },
    look: (view) => view.get(receipts, key)?.answer,
  });
}
