// Enters the treasury's transactions in the books. Recording one twice changes nothing.
import pLimit from 'p-limit';
import { isRefusal } from '../../shared/errors.ts';
import { at } from '../../shared/invariant.ts';
import { readOutflow, type ChainTransaction, type ListedSignature } from '../../solana/index.ts';
import { arrivalOf, creditArrival } from '../deposits/index.ts';
import { completeWithdrawal, recordOutflow } from '../withdrawals/index.ts';
import type { TreasuryParts } from './records.ts';

const PARALLEL_READS = 8;

/** Completes the withdrawals that these entries paid. Answers with the other successful entries. */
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
  return [...others.values()];
}

async function recordTransaction(
  deps: TreasuryParts,
  transaction: ChainTransaction,
): Promise<void> {
  const arrival = arrivalOf(transaction, deps.chain);
  const outflow = readOutflow(transaction, deps.chain);
  if (!isRefusal(arrival)) await creditArrival(deps, arrival);
  else if (outflow) await deps.ledger.submit(recordOutflow(outflow));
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
  const credited = new Set(await records.creditedAmong(signatures));
  const fresh = signatures.filter((signature) => !credited.has(signature));
  for (const _id of await recordSignatures(deps, fresh)) {
    await records.setAside({ _id, tries: 0, retryAt: now() });
  }
}
