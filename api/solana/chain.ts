import type { Keypair } from '@solana/web3.js';
import type { Logger } from 'pino';
import type { Cluster } from '../shared/custody/clusters.ts';
import type { NodeBudget, NodeLimits } from './budget.ts';
import type { Practice } from './practice.ts';
import type { Rpc } from './rpc.ts';
import type { Transport } from './transport.ts';

export interface ChainOptions {
  cluster: Cluster;
  /** By default the cluster's public node, or on localnet a chain inside this process. */
  rpcUrl: string | undefined;
  dataDir: string;
  treasuryKeyFile: string | undefined;
  coldAddress?: string | null;
  log: Logger;
  nodeLimits?: NodeLimits;
  /** Lets a test make the node lag, fail, drop things or throw `RateLimited`. */
  wrapTransport?: (inner: Transport) => Transport;
}

export interface Chain {
  cluster: Cluster;
  /** Its calls go first and are never refused, so a request must use `chainFor`. */
  rpc: Rpc;
  budget: NodeBudget;
  genesisHash: string;
  usdcMint: string;
  /** The treasury's wallet. */
  depositAddress: string;
  depositTokenAccount: string;
  treasury: Keypair;
  /** The keys that Hunch has moved on from, oldest first. */
  formerTreasuries: Keypair[];
  /** The cold wallet that the host has declared. Hunch never has its key. */
  coldAddress: string | null;
  practice: Practice | null;
  close: () => Promise<void>;
}
