import type { Bookmark } from '../../features/funding/history.ts';
import type { FundingRecords, UnreadTransfer } from '../../features/funding/records.ts';
import { deposits, withdrawals, type DepositRow } from '../../features/funding/tables.ts';
import type { Database } from './database.ts';
import type { Life } from './life.ts';

/** What the database holds outside the ledger. */
export class Notes {
  readonly accountOfReference = new Map<string, string>();
  readonly accountOfWallet = new Map<string, string>();
  readonly unread = new Map<string, UnreadTransfer>();
  bookmark: Bookmark | null = null;
}

export function recordsOver(database: Database, notes: Notes, life: Life): FundingRecords {
  const { tables } = database;
  const { unread } = notes;
  const ask = <T>(work: () => T): Promise<T> => life.call(() => database.ask(work));
  const held = (): DepositRow[] => tables.all(deposits).filter((row) => row.accountId === null);

  return {
    deposit: (signature) => ask(() => tables.durable(deposits, signature) ?? null),
    sendersInSuspense: () => ask(() => [...new Set(held().map(({ sender }) => sender))]),
    heldFrom: (sender) => ask(() => held().filter((row) => row.sender === sender)),
    accountOfReference: (reference) => ask(() => notes.accountOfReference.get(reference) ?? null),
    accountOfWallet: (address) => ask(() => notes.accountOfWallet.get(address) ?? null),

    pendingWithdrawals: (limit) =>
      ask(() =>
        tables
          .all(withdrawals)
          .flatMap(({ _id }) => tables.durable(withdrawals, _id) ?? [])
          .filter(({ status, held }) => status === 'pending' && !held)
          .slice(0, limit),
      ),
    isOwnPayout: (signature) =>
      ask(() => tables.all(withdrawals).some(({ attempt }) => attempt?.signature === signature)),

    bookmark: () => ask(() => notes.bookmark),
    moveBookmark: (_, to) =>
      ask(() => {
        if (to.slot >= (notes.bookmark?.slot ?? 0)) notes.bookmark = to;
      }),
    setAside: (transfer) =>
      ask(() => {
        if (!unread.has(transfer._id)) unread.set(transfer._id, transfer);
      }),
    dueUnread: (now, limit) =>
      ask(() =>
        [...unread.values()]
          .filter(({ retryAt }) => retryAt <= now)
          .sort((a, b) => a.retryAt - b.retryAt)
          .slice(0, limit),
      ),
    postponeUnread: (transfer) =>
      ask(() => {
        if (unread.has(transfer._id)) unread.set(transfer._id, transfer);
      }),
    forgetUnread: (signature) => ask(() => void unread.delete(signature)),
  };
}
