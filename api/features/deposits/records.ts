// What crediting a deposit asks of the database. The simulator keeps it in memory instead.
import type { Connection } from 'mongoose';
import type { Deps } from '../deps.ts';
import { findUserByDepositReference, findUserByProvenWallet } from '../identity/index.ts';
import { deposits, IN_SUSPENSE, type DepositRow } from './tables.ts';

export interface DepositRecords {
  /** Only if durable: whoever finds it never looks at that transfer again. */
  deposit: (signature: string) => Promise<DepositRow | null>;
  creditedAmong: (signatures: string[]) => Promise<string[]>;
  sendersInSuspense: () => Promise<(string | null)[]>;
  /** Oldest first. */
  heldFrom: (sender: string) => Promise<DepositRow[]>;
  accountOfReference: (depositReference: string) => Promise<string | null>;
  accountOfWallet: (provenAddress: string) => Promise<string | null>;
}

export interface DepositParts extends Pick<Deps, 'ledger' | 'chain'> {
  records: DepositRecords;
}

export function depositRecordsIn(db: Connection): DepositRecords {
  return {
    deposit: (signature) => deposits.model(db).findById(signature).readConcern('majority').lean(),
    creditedAmong: (signatures) =>
      deposits
        .model(db)
        .distinct('_id', { _id: { $in: signatures } })
        .readConcern('majority'),
    sendersInSuspense: () => deposits.model(db).distinct('sender', IN_SUSPENSE),
    heldFrom: (sender) =>
      deposits
        .model(db)
        .find({ ...IN_SUSPENSE, sender })
        .sort('slot')
        .lean(),
    accountOfReference: async (name) => (await findUserByDepositReference(db, name))?.id ?? null,
    accountOfWallet: async (address) => (await findUserByProvenWallet(db, address))?.id ?? null,
  };
}

export function withDepositRecords({
  db,
  ledger,
  chain,
}: Pick<Deps, 'db' | 'ledger' | 'chain'>): DepositParts {
  return { ledger, chain, records: depositRecordsIn(db) };
}
