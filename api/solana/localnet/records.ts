// What the local chain keeps on disk.
import type { TransactionError } from './failures.ts';

/** An account with no lamports does not exist. */
export interface StoredAccount {
  lamports: number;
  owner: string;
  /** In base64. */
  data: string;
}

export interface TokenAmount {
  amount: string;
  decimals: number;
  uiAmount: number | null;
  uiAmountString: string;
}

export interface TokenBalance {
  accountIndex: number;
  mint: string;
  owner: string;
  programId: string;
  uiTokenAmount: TokenAmount;
}

export interface CompiledInstruction {
  programIdIndex: number;
  accounts: number[];
  /** In base58. */
  data: string;
  stackHeight: number;
}

/** As `getTransaction` gives it. */
export interface Meta {
  err: TransactionError | null;
  fee: number;
  computeUnitsConsumed: number;
  logMessages: string[];
  innerInstructions: { index: number; instructions: CompiledInstruction[] }[];
  loadedAddresses: { writable: string[]; readonly: string[] };
  preBalances: number[];
  postBalances: number[];
  preTokenBalances: TokenBalance[];
  postTokenBalances: TokenBalance[];
}

/** What running a transaction did. */
export interface Effects {
  /** Every address that it names, those from lookup tables last. */
  addresses: string[];
  meta: Meta;
  /** The accounts that changed, so that a start runs no transaction again. */
  writes: [string, StoredAccount][];
}

export interface Landed extends Effects {
  signature: string;
  slot: number;
  blockTime: number;
  /** The bytes as they were sent, in base64. */
  wire: string;
}
