import type { LedgerAccount } from '../shared/custody/ledger-accounts.ts';
import type { Micros } from '../shared/money.ts';
import type { Batch, Head } from './batch.ts';
import type { Row } from './table.ts';

/** After `unknown` the batch may have landed, or may land yet. After `conflict` it never will. */
export type CommitResult = 'committed' | 'conflict' | 'unknown';

/** All that the writer knows of storage, so that a simulator can stand in for it. */
export interface LedgerStore {
  /** Loads may see a batch that is not durable yet. This changes if a failover may have undone one. */
  primaryEpoch: () => number;
  /** True while asking is known to be of no use. */
  isDown: () => boolean;
  /** The newest head that no failover can take back. */
  durableHead: () => Promise<Head>;
  /** The newest head of all, which is at least as new as anything loaded before in the same epoch. */
  latestHead: () => Promise<Head>;
  /** Durable batches, oldest first. */
  batchesAfter: (seq: number, limit: number) => Promise<Batch[]>;
  loadBalances: (accounts: LedgerAccount[]) => Promise<Map<LedgerAccount, Micros>>;
  loadRows: (table: string, ids: string[]) => Promise<Row[]>;
  /**
   * All or nothing, and only if the head is the batch before and the epoch is still the one in which
   * its state was loaded. Throws if it can never be stored.
   */
  commit: (batch: Batch, primaryEpoch: number) => Promise<CommitResult>;
  /**
   * Runs `work` when other writers are likely to leave the head alone. It is given the number of a
   * batch that it should have seen first.
   */
  withLease: <T>(work: (latestSeq: number) => Promise<T>) => Promise<T>;
  /** Calls back whenever another writer may have committed. Returns the way to stop. */
  watch: (onCommit: () => void) => () => Promise<void>;
}
