// How far the watcher has come, for books that may be older than the chain.
import type { Connection } from 'mongoose';
import type { Deps } from '../deps.ts';
import { unreadTransfers, withRecords } from './records.ts';
import { withdrawals } from './tables.ts';
import { watch } from './watcher.ts';

/** One look of the watcher's, without waiting for its job. */
export function catchUpWithChain(deps: Deps): Promise<void> {
  return watch(withRecords(deps), new AbortController().signal);
}

/** Whether the watcher has been through every transaction of the treasury's up to a slot. */
export async function hasReadUpTo(deps: Deps, slot: number): Promise<boolean> {
  const { rpc, depositTokenAccount } = deps.chain;
  const [newest] = await rpc.signaturesFor(depositTokenAccount, { limit: 1, minContextSlot: slot });
  const bookmark = await withRecords(deps).records.bookmark(depositTokenAccount);
  return newest?.signature === bookmark?.signature || (bookmark?.slot ?? 0) > slot;
}

export function countUnread(db: Connection): Promise<number> {
  return unreadTransfers(db).estimatedDocumentCount().exec();
}

export async function hasPendingWithdrawals(db: Connection): Promise<boolean> {
  return (await withdrawals.model(db).exists({ status: 'pending' })) !== null;
}
