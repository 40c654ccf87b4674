import type { Connection } from 'mongoose';
import type { Cluster } from '../shared/clusters.ts';
import { StartupError } from './startup-error.ts';

export interface ChainIdentity {
  cluster: Cluster;
  genesisHash: string;
  usdcMint: string;
  depositAddress: string;
}

const PARTS: { key: keyof ChainIdentity; name: string; source: string }[] = [
  { key: 'cluster', name: 'cluster', source: 'SOLANA_CLUSTER' },
  { key: 'genesisHash', name: 'genesis hash', source: 'SOLANA_RPC_URL and HUNCH_DATA_DIR' },
  { key: 'usdcMint', name: 'USDC mint', source: 'SOLANA_CLUSTER' },
  { key: 'depositAddress', name: 'deposit address', source: 'HUNCH_TREASURY_KEY_FILE' },
];

/** Ties a database to one chain for good. Otherwise free devnet USDC could be withdrawn as real. */
export async function checkChainIdentity(db: Connection, identity: ChainIdentity): Promise<void> {
  const recorded = await db
    .collection<ChainIdentity & { _id: string }>('meta')
    .findOneAndUpdate(
      { _id: 'chain' },
      { $setOnInsert: Object.fromEntries(PARTS.map(({ key }) => [key, identity[key]])) },
      { upsert: true },
    );
  if (!recorded) return;
  const changed = PARTS.find(({ key }) => recorded[key] !== identity[key]);
  if (!changed) return;
  const { key, name, source } = changed;
  throw new StartupError(
    `This database belongs to the ${name} ${recorded[key]}, but the settings lead to ${identity[key]}. Check ${source}, or use another database.`,
  );
}
