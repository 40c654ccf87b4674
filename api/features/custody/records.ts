// What watching and sweeping ask of the database. The simulator keeps it in memory instead.
import type { Connection } from 'mongoose';
import type { Time } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { findUserByDepositReference } from '../identity/index.ts';
import {
  coldWallets,
  depositAddresses,
  internalTransfers,
  walletBalances,
  type AddressRow,
  type ColdWalletRow,
  type WalletBalance,
} from './tables.ts';

export interface CustodyRecords {
  accountOfReference: (depositReference: string) => Promise<string | null>;
  /** Changes nothing if it is there already. */
  addAddress: (row: AddressRow) => Promise<void>;
  addressesAmong: (tokenAccounts: string[]) => Promise<AddressRow[]>;
  /** Those asked for after a time, the longest unread first. */
  addressesAskedAfter: (time: Time, limit: number) => Promise<AddressRow[]>;
  longestUnreadAddresses: (limit: number) => Promise<AddressRow[]>;
  addressesToRetry: (now: Time, limit: number) => Promise<AddressRow[]>;
  updateAddresses: (tokenAccounts: string[], fields: Partial<AddressRow>) => Promise<void>;
  /** True for one of the callers that saw the same row. */
  claimSweep: (seen: AddressRow, sweepAfter: Time) => Promise<boolean>;

  /** These answer only with what is durable. */
  largestUnswept: (limit: number) => Promise<WalletBalance[]>;
  internalAmong: (signatures: string[]) => Promise<string[]>;
  coldWallets: () => Promise<ColdWalletRow[]>;
}

export interface CustodyParts extends Pick<Deps, 'chain'> {
  records: CustodyRecords;
}

export function custodyRecordsIn(db: Connection): CustodyRecords {
  const addresses = depositAddresses(db);
  return {
    accountOfReference: async (name) => (await findUserByDepositReference(db, name))?.id ?? null,
    async addAddress({ _id, ...fields }) {
      await addresses.updateOne({ _id }, { $setOnInsert: fields }, { upsert: true });
    },
    addressesAmong: (ids) => addresses.find({ _id: { $in: ids } }).lean(),
    addressesAskedAfter: (time, limit) =>
      addresses
        .find({ askedAt: { $gt: time } })
        .hint({ askedAt: 1 })
        .sort('lookedAt')
        .limit(limit)
        .lean(),
    longestUnreadAddresses: (limit) => addresses.find().sort('lookedAt').limit(limit).lean(),
    addressesToRetry: (now, limit) =>
      addresses
        .find({ retryAt: { $lte: now } })
        .sort('retryAt')
        .limit(limit)
        .lean(),
    async updateAddresses(ids, fields) {
      if (ids.length > 0) await addresses.updateMany({ _id: { $in: ids } }, fields);
    },
    async claimSweep({ _id, sweepAfter, sweptAt }, until) {
      const claim = await addresses.updateOne({ _id, sweepAfter, sweptAt }, { sweepAfter: until });
      return claim.modifiedCount > 0;
    },

    largestUnswept: (limit) =>
      walletBalances
        .model(db)
        .find({ cold: false, amount: { $gt: 0n } })
        .readConcern('majority')
        .sort('-amount')
        .limit(limit)
        .lean(),
    internalAmong: (signatures) =>
      internalTransfers
        .model(db)
        .distinct('_id', { _id: { $in: signatures } })
        .readConcern('majority'),
    coldWallets: () => coldWallets.model(db).find().readConcern('majority').sort('_id').lean(),
  };
}
