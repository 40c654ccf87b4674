import type { Collection, Connection } from 'mongoose';
import type { Cluster } from '../../shared/custody/clusters.ts';
import { StartupError } from '../startup-error.ts';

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

const metaOf = (db: Connection): Collection<ChainIdentity & { _id: string }> =>
  db.collection('meta');

export function readChainIdentity(db: Connection): Promise<ChainIdentity | null> {
  return metaOf(db).findOne({ _id: 'chain' });
}

export function identityProblem(
  recorded: ChainIdentity,
  actual: ChainIdentity,
): string | undefined {
  const changed = PARTS.find(({ key }) => recorded[key] !== actual[key]);
  if (!changed) return undefined;
  const { key, name, source } = changed;
  return `This database belongs to the ${name} ${recorded[key]}, but the settings lead to ${actual[key]}. Check ${source}, or use another database.`;
}

/** Ties a database to one chain for good. Otherwise free devnet USDC could be withdrawn as real. */
export async function checkChainIdentity(db: Connection, identity: ChainIdentity): Promise<void> {
  const recorded = await metaOf(db).findOneAndUpdate(
    { _id: 'chain' },
    { $setOnInsert: Object.fromEntries(PARTS.map(({ key }) => [key, identity[key]])) },
    { upsert: true },
  );
  const problem = recorded && identityProblem(recorded, identity);
  if (problem) throw new StartupError(problem);
}
