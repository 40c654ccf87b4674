// What crediting a deposit asks of the database. The simulator keeps it in memory instead.
import type { Connection } from 'mongoose';
import { custodyRecordsIn, type CustodyRecords } from '../custody/index.ts';
import type { Deps } from '../deps.ts';
import { findUserByProvenWallet } from '../identity/index.ts';
import { deposits, IN_SUSPENSE, type DepositRow } from './tables.ts';

export interface DepositRecords extends CustodyRecords {
  /** Only if durable: whoever finds it never looks at that transfer again. */
  deposit: (signature: string) => Promise<DepositRow | null>;
  /** What a transaction paid to an account's personal address, as far as it is durable. */
  personalDeposit: (accountId: string, signature: string) => Promise<DepositRow | null>;
  creditedAmong: (ids: string[]) => Promise<string[]>;
  sendersInSuspense: () => Promise<(string | null)[]>;
  /** Oldest first. */
  heldFrom: (sender: string) => Promise<DepositRow[]>;
  accountOfWallet: (provenAddress: string) => Promise<string | null>;
}

export interface DepositParts extends Pick<Deps, 'ledger' | 'chain'> {
  records: DepositRecords;
}

export function depositRecordsIn(db: Connection): DepositRecords {
  return {
    ...custodyRecordsIn(db),
    deposit: (signature) => deposits.model(db).findById(signature).readConcern('majority').lean(),
    personalDeposit: (accountId, signature) =>
      deposits
        .model(db)
        // The semicolon is the character after the colon.
        .findOne({ _id: { $gt: `${signature}:`, $lt: `${signature};` }, accountId })
        .hint({ _id: 1 })
        .readConcern('majority')
        .lean(),
    creditedAmong: (ids) =>
      deposits
        .model(db)
        .distinct('_id', { _id: { $in: ids } })
        .readConcern('majority'),
    sendersInSuspense: () => deposits.model(db).distinct('sender', IN_SUSPENSE),
    heldFrom: (sender) =>
      deposits
        .model(db)
        .find({ ...IN_SUSPENSE, sender })
        .sort('slot')
        .lean(),
    accountOfWallet: async (address) => (await findUserByProvenWallet(db, address))?.id ?? null,
  };
}

/** All that one transaction has been recorded to pay. */
export function depositsOf(db: Connection, signature: string): Promise<DepositRow[]> {
  const _id = { $gte: signature, $lt: `${signature};` };
  return deposits.model(db).find({ _id }).sort('_id').lean().exec();
}

export function withDepositRecords({
  db,
  ledger,
  chain,
}: Pick<Deps, 'db' | 'ledger' | 'chain'>): DepositParts {
  return { ledger, chain, records: depositRecordsIn(db) };
}
