import type { Collection, Connection } from 'mongoose';
import type { Cluster } from '../../shared/custody/clusters.ts';
import type { Micros } from '../../shared/money.ts';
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

/** A treasury that Hunch has moved on from, and what it held at the last slot of its time. */
export interface Handover {
  address: string;
  slot: number;
  amount: Micros;
}

/** Both oldest first. */
interface FormerTreasuries {
  handovers: Handover[];
  sealedKeys: string[];
}

type Recorded = ChainIdentity & Partial<FormerTreasuries>;

const metaOf = (db: Connection): Collection<Recorded & { _id: string }> => db.collection('meta');

export function readChainIdentity(db: Connection): Promise<Recorded | null> {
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
export async function checkChainIdentity(
  db: Connection,
  identity: ChainIdentity,
): Promise<FormerTreasuries> {
  const recorded = await metaOf(db).findOneAndUpdate(
    { _id: 'chain' },
    { $setOnInsert: Object.fromEntries(PARTS.map(({ key }) => [key, identity[key]])) },
    { upsert: true },
  );
  const problem = recorded && identityProblem(recorded, identity);
  if (problem) throw new StartupError(problem);
  return { handovers: recorded?.handovers ?? [], sealedKeys: recorded?.sealedKeys ?? [] };
}

export async function recordHandover(
  db: Connection,
  handover: Handover,
  depositAddress: string,
  sealedKeys: string[],
): Promise<void> {
  const { matchedCount } = await metaOf(db).updateOne(
    { _id: 'chain', depositAddress: handover.address },
    { $set: { depositAddress, sealedKeys }, $push: { handovers: handover } },
  );
  if (matchedCount === 0) throw new StartupError('The treasury has been changed meanwhile.');
}
