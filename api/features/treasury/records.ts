// All that the watcher and the payout job ask of the database, besides the ledger's commands.
import { Schema, type Connection } from 'mongoose';
import { defineModel } from '../../platform/db/model.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import { depositRecordsIn, type DepositRecords } from '../deposits/index.ts';
import type { Deps } from '../deps.ts';
import {
  delayReasonIn,
  lastHealth,
  PAYABLE,
  withdrawals,
  type WithdrawalRow,
} from '../withdrawals/index.ts';
import { readBooksAt, type Books } from './books.ts';
import type { Bookmark } from './history.ts';

export interface UnreadTransfer {
  _id: string;
  tries: number;
  retryAt: Time;
}

/** All that the node listed up to this transaction has been recorded or set aside. */
export const bookmarks = defineModel(
  'deposit_bookmarks',
  new Schema<Bookmark & { _id: string }>({ _id: String, signature: String, slot: Number }),
);

/** Transactions that the node lists but does not hand over, kept so that they hold up no other. */
export const unreadTransfers = defineModel(
  'unread_transfers',
  new Schema<UnreadTransfer>({ _id: String, tries: Number, retryAt: Number }).index({ retryAt: 1 }),
);

/** What is known of the treasury's token account. Losing it only makes Hunch read more. */
export interface Checkpoint {
  /** The last slot at which the account was seen to agree with the books. */
  agreedSlot?: number;
  /** The outflow counter at such a slot. */
  baseline?: { slot: number; allowance: Micros } | null;
  /** Since when it has held more than the books say, with the history read again. */
  surplusSince?: Time | null;
  /** Which process last listed its transactions. */
  look?: { by: string; at: Time };
}

const checkpoints = defineModel(
  'treasury_checkpoints',
  new Schema<Checkpoint & { _id: string }>({
    _id: String,
    agreedSlot: Number,
    baseline: new Schema({ slot: Number, allowance: BigInt }, { _id: false }),
    surplusSince: Number,
    look: Object,
  }),
);

/** The simulator keeps these in memory. Durable means that no failover can take a row back. */
export interface TreasuryRecords extends DepositRecords {
  /** False while the treasury is known to be frozen or out of SOL. */
  treasuryCanPay: () => Promise<boolean>;
  /** Oldest first, and only as far as they are durable: their bytes are about to be sent. */
  pendingWithdrawals: (limit: number) => Promise<WithdrawalRow[]>;
  /** Those whose last attempt has one of these signatures, as far as they are durable. */
  withdrawalsSignedAs: (signatures: string[]) => Promise<WithdrawalRow[]>;

  /** From one durable snapshot. */
  booksAt: (slot: number, earlierSlot: number) => Promise<Books>;
  checkpoint: (tokenAccount: string) => Promise<Checkpoint>;
  updateCheckpoint: (tokenAccount: string, fields: Checkpoint) => Promise<void>;

  bookmark: (tokenAccount: string) => Promise<Bookmark | null>;
  /** Several processes watch at once, so it never moves to an earlier slot. */
  moveBookmark: (tokenAccount: string, to: Bookmark) => Promise<void>;
  /** Changes nothing if it is set aside already. */
  setAside: (transfer: UnreadTransfer) => Promise<void>;
  dueUnread: (now: Time, limit: number) => Promise<UnreadTransfer[]>;
  postponeUnread: (transfer: UnreadTransfer) => Promise<void>;
  forgetUnread: (signature: string) => Promise<void>;
}

/** What the watcher and the payout job need. It has no `db`, so that the simulator can supply it all. */
export interface TreasuryParts extends Pick<
  Deps,
  'settings' | 'log' | 'ledger' | 'chain' | 'now' | 'wake'
> {
  records: TreasuryRecords;
}

function recordsIn(db: Connection): TreasuryRecords {
  return {
    ...depositRecordsIn(db),
    treasuryCanPay: async () => delayReasonIn(await lastHealth(db)) === undefined,
    pendingWithdrawals: (limit) =>
      withdrawals
        .model(db)
        .find(PAYABLE)
        .readConcern('majority')
        .sort('createdAt')
        .limit(limit)
        .lean(),
    withdrawalsSignedAs: (signatures) =>
      withdrawals
        .model(db)
        .find({ 'attempt.signature': { $in: signatures } })
        .readConcern('majority')
        .lean(),

    booksAt: (slot, earlierSlot) => readBooksAt(db, slot, earlierSlot),
    checkpoint: async (_id) => (await checkpoints(db).findById(_id).lean()) ?? {},
    async updateCheckpoint(_id, fields) {
      await checkpoints(db).updateOne({ _id }, fields, { upsert: true });
    },

    bookmark: (tokenAccount) => bookmarks(db).findById(tokenAccount).lean(),
    async moveBookmark(_id, { signature, slot }) {
      const place = { signature, slot };
      const moved = await bookmarks(db).updateOne({ _id, slot: { $lte: slot } }, place);
      if (moved.matchedCount > 0) return;
      await bookmarks(db).updateOne({ _id }, { $setOnInsert: place }, { upsert: true });
    },
    async setAside({ _id, ...fields }) {
      await unreadTransfers(db).updateOne({ _id }, { $setOnInsert: fields }, { upsert: true });
    },
    dueUnread: (now, limit) =>
      unreadTransfers(db)
        .find({ retryAt: { $lte: now } })
        .sort('retryAt')
        .limit(limit)
        .lean(),
    async postponeUnread({ _id, ...fields }) {
      await unreadTransfers(db).updateOne({ _id }, fields);
    },
    async forgetUnread(_id) {
      await unreadTransfers(db).deleteOne({ _id });
    },
  };
}

export function withRecords<Given extends Pick<Deps, 'db'>>(
  deps: Given,
): Given & Pick<TreasuryParts, 'records'> {
  return { ...deps, records: recordsIn(deps.db) };
}
