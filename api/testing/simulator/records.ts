import { deposits } from '../../features/deposits/index.ts';
import type { DepositRow } from '../../features/deposits/tables.ts';
import type { Books } from '../../features/treasury/books.ts';
import type { Bookmark } from '../../features/treasury/history.ts';
import type { TreasuryRecords } from '../../features/treasury/records.ts';
import type { Checkpoint, UnreadTransfer } from '../../features/treasury/tables.ts';
import { withdrawals, type WithdrawalRow } from '../../features/withdrawals/index.ts';
import { sum } from '../../shared/money.ts';
import type { Database } from './database.ts';
import type { Life } from './life.ts';

/** What the database holds outside the ledger. */
export class Notes {
  readonly accountOfReference = new Map<string, string>();
  readonly accountOfWallet = new Map<string, string>();
  readonly unread = new Map<string, UnreadTransfer>();
  bookmark: Bookmark | null = null;
  checkpoint: Checkpoint = {};
}

export function recordsOver(database: Database, notes: Notes, life: Life): TreasuryRecords {
  const { tables } = database;
  const { unread } = notes;
  const ask = <T>(work: () => T): Promise<T> => life.call(() => database.ask(work));
  const held = (): DepositRow[] => tables.all(deposits).filter((row) => row.accountId === null);
  const durableWithdrawals = (): WithdrawalRow[] =>
    tables.all(withdrawals).flatMap(({ _id }) => tables.durable(withdrawals, _id) ?? []);

  function booksAt(slot: number, earlierSlot: number): Books {
    const received = tables.all(deposits).flatMap(({ _id }) => tables.durable(deposits, _id) ?? []);
    const rows = durableWithdrawals();
    const total = (moves: (DepositRow | WithdrawalRow)[], after = 0): bigint =>
      sum(moves.map((row) => (row.slot && row.slot > after && row.slot <= slot ? row.amount : 0n)));
    return {
      held: total(received) - total(rows),
      paidOut: total(rows, earlierSlot),
      signed: rows.filter(({ status, attempt }) => status === 'pending' && attempt),
    };
  }

  return {
    deposit: (signature) => ask(() => tables.durable(deposits, signature) ?? null),
    creditedAmong: (signatures) =>
      ask(() => signatures.filter((each) => tables.durable(deposits, each))),
    sendersInSuspense: () => ask(() => [...new Set(held().map(({ sender }) => sender))]),
    heldFrom: (sender) => ask(() => held().filter((row) => row.sender === sender)),
    accountOfReference: (reference) => ask(() => notes.accountOfReference.get(reference) ?? null),
    accountOfWallet: (address) => ask(() => notes.accountOfWallet.get(address) ?? null),

    treasuryCanPay: () => Promise.resolve(true),
    pendingWithdrawals: (limit) =>
      ask(() =>
        durableWithdrawals()
          .filter(({ status, held }) => status === 'pending' && !held)
          .slice(0, limit),
      ),
    withdrawalsSignedAs: (signatures) =>
      ask(() =>
        durableWithdrawals().filter(
          ({ attempt }) => attempt && signatures.includes(attempt.signature),
        ),
      ),

    booksAt: (slot, earlierSlot) => ask(() => booksAt(slot, earlierSlot)),
    checkpoint: () => ask(() => notes.checkpoint),
    updateCheckpoint: (_, fields) =>
      ask(() => {
        notes.checkpoint = { ...notes.checkpoint, ...fields };
      }),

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
