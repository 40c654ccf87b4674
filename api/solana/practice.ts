import type { Keypair } from '@solana/web3.js';
import type { Micros } from '../shared/money.ts';

/** The hold that a test has on a local chain in its own process. */
export interface LocalControls {
  /** Makes this many blocks at once. 151 expire every blockhash. */
  advance: (blocks: number) => void;
  /** Mints and freezes the chain's USDC. */
  authority: Keypair;
}

/** Free money, on localnet only. Each call gives at most $1,000,000 and is final when it returns. */
export interface Practice {
  /** Gives a wallet USDC and SOL for its fees. Resolves with the signature. */
  fund: (walletAddress: string, amount: Micros) => Promise<string>;
  /** Mints USDC into the deposit token account, with a memo. Resolves with the signature. */
  deposit: (amount: Micros, memo: string) => Promise<string>;
  /** Null when the chain runs in another process. */
  local: LocalControls | null;
}
