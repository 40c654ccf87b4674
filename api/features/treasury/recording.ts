// Enters the treasury's transactions in the books. Recording one twice changes nothing.
import pLimit from 'p-limit';
import { rowKey, type Command } from '../../ledger/index.ts';
import { at } from '../../shared/invariant.ts';
import type { Micros } from '../../shared/money.ts';
import {
  readOutflow,
  type ChainTransaction,
  type ListedSignature,
  type Outflow,
} from '../../solana/index.ts';
import {
  completeColdTransfer,
  readMovements,
  recordInternalTransfer,
  type InternalTransfer,
} from '../custody/index.ts';
import { creditTransaction, deposits } from '../deposits/index.ts';
import {
  completeWithdrawal,
  PAYOUT_JOB,
  recordOutflow,
  unknownPayouts,
} from '../withdrawals/index.ts';
import { COLD_JOB, SWEEP_JOB } from './job-names.ts';
import type { TreasuryParts } from './records.ts';

const PARALLEL_READS = 8;

/** Completes the payouts that these entries made. Answers with the other successful entries. */
export async function recordPayouts(
  { records, ledger }: TreasuryParts,
  entries: ListedSignature[],
): Promise<ListedSignature[]> {
  const others = new Map(
    entries.filter(({ err }) => err === null).map((entry) => [entry.signature, entry]),
  );
  if (others.size === 0) return [];
  for (const row of await records.withdrawalsSignedAs([...others.keys()])) {
    const entry = others.get(row.attempt?.signature ?? '');
    if (!entry) continue;
    const after =
      row.status === 'pending' ? await ledger.submit(completeWithdrawal(row, entry.slot)) : row;
    // One that was refunded or signed anew has been paid against the books.
    const isPaidByEntry = after?.status === 'completed' && after.attempts === row.attempts;
    if (isPaidByEntry) others.delete(entry.signature);
  }
  for (const wallet of await records.coldWallets()) {
    const { sending } = wallet;
    const entry = sending && others.get(sending.attempt.signature);
    if (entry) await ledger.submit(completeColdTransfer(wallet, sending, entry.slot));
  }
  return [...others.values()];
}

/** What was recorded as something else, before its wallet was declared cold, stays that. */
function recordOnce(transfer: InternalTransfer, loss: Command<null> | null): Command<boolean> {
  const { _id } = transfer;
  const record = recordInternalTransfer(transfer);
  const earlier = [rowKey(deposits, _id), rowKey(unknownPayouts, _id)];
  return {
    kind: record.kind,
    needs: {
      ...loss?.needs,
      rows: [...earlier, ...(record.needs.rows ?? []), ...(loss?.needs.rows ?? [])],
    },
    decide(draft) {
      if (draft.get(deposits, _id) || draft.get(unknownPayouts, _id)) return false;
      const isNew = record.decide(draft) === true;
      if (isNew) loss?.decide(draft);
      return isNew;
    },
  };
}

/** What left for no wallet of Hunch's, in the same transaction as a sweep, is an unknown payout. */
function lossIn(
  { _id: signature, slot, amount: toCold }: InternalTransfer,
  outflow: Outflow | null,
  lost: Micros,
): Command<null> | null {
  const amount = (outflow?.amount ?? 0n) - toCold + lost;
  if (amount === 0n) return null;
  const recipient = outflow?.recipient ?? null;
  return recordOutflow({ signature, slot, amount, recipient, memos: [] }, lost);
}

async function recordTransaction(
  deps: TreasuryParts,
  transaction: ChainTransaction,
): Promise<void> {
  const { ledger, records, now, wake } = deps;
  const movements = await readMovements(deps, transaction);
  const { received, internal, lost } = movements;
  const outflow = readOutflow(transaction, deps.chain);
  await creditTransaction(deps, transaction, movements);
  if (received.length > 0) wake(SWEEP_JOB);
  if (!internal) {
    if (outflow) await ledger.submit(recordOutflow(outflow));
    return;
  }

  if (!(await ledger.submit(recordOnce(internal, lossIn(internal, outflow, lost))))) return;
  // A deposit of the same size may have hidden behind the sweep, so the address is read again.
  const swept = internal.changes.flatMap(({ cold, tokenAccount }) => (cold ? [] : tokenAccount));
  await records.updateAddresses(swept, { sweptAt: now(), sweepAfter: 0, retryAt: now() });
  wake(PAYOUT_JOB);
  wake(COLD_JOB);
}

/** Reads in parallel and records in order. Answers with those that the node did not hand over. */
export async function recordSignatures(
  deps: TreasuryParts,
  signatures: string[],
): Promise<string[]> {
  const limit = pLimit(PARALLEL_READS);
  const reads = signatures.map((signature) =>
    limit(() => deps.chain.rpc.transaction(signature)).catch((error: unknown) => {
      deps.log.warn({ err: error, signature }, 'A transaction could not be read and is set aside');
      return null;
    }),
  );

  const unread: string[] = [];
  try {
    for (const [index, read] of reads.entries()) {
      const transaction = await read;
      if (transaction) await recordTransaction(deps, transaction);
      else unread.push(at(signatures, index));
    }
  } finally {
    limit.clearQueue();
  }
  return unread;
}

/** What cannot be read now is set aside, and holds up nothing else. */
export async function recordEntries(
  deps: TreasuryParts,
  entries: ListedSignature[],
): Promise<void> {
  const { records, now } = deps;
  const signatures = (await recordPayouts(deps, entries)).map(({ signature }) => signature);
  if (signatures.length === 0) return;
  const recorded = new Set([
    ...(await records.creditedAmong(signatures)),
    ...(await records.internalAmong(signatures)),
  ]);
  const fresh = signatures.filter((signature) => !recorded.has(signature));
  for (const _id of await recordSignatures(deps, fresh)) {
    await records.setAside({ _id, tries: 0, retryAt: now() });
  }
}
