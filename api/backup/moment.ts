import type { ClientSession, Connection, mongo } from 'mongoose';
import { readHead } from '../ledger/index.ts';
import { FORMAT_VERSION } from '../migrations/index.ts';
import type { ChainIdentity } from '../platform/db/chain-identity.ts';
import { StartupError } from '../platform/startup-error.ts';
import type { ClusterTime } from './changed-rows.ts';
import type { Header } from './file.ts';
import { journalSize } from './practice-chain.ts';

const TRIES = 50;

/** The database and the practice chain as of one instant, between two batches. */
export interface Moment {
  /** It reads as of this moment, for as long as MongoDB keeps a snapshot: five minutes by default. */
  session: ClientSession;
  clusterTime: ClusterTime;
  header: Header;
  journalBytes: number;
}

async function readHeader(db: Connection, session: ClientSession): Promise<Header> {
  const meta = db.collection<{ _id: string }>('meta');
  const read = <Row>(_id: string): Promise<Row | null> => meta.findOne<Row>({ _id }, { session });
  const format = await read<{ version: number; upgradingTo?: number }>('format');
  const chain = await read<ChainIdentity>('chain');
  if (!format || !chain) {
    throw new StartupError(`There is no Hunch data in the database "${db.name}".`);
  }
  const formatVersion = format.upgradingTo ?? format.version;
  if (formatVersion > FORMAT_VERSION) {
    throw new StartupError(`A newer Hunch wrote the database "${db.name}". Back it up with that.`);
  }
  const { cluster, genesisHash, depositAddress } = chain;
  const ledgerHead = await readHead(db, { session });
  return { takenAt: new Date(), formatVersion, cluster, genesisHash, depositAddress, ledgerHead };
}

/** A session's first read fixes its snapshot, and the answer says when that is. */
async function openSnapshot(db: Connection, session: ClientSession): Promise<ClusterTime> {
  const find = { find: 'meta', filter: { _id: 'format' }, singleBatch: true };
  const { cursor } = await db.getClient().db(db.name).command(find, { session });
  return (cursor as { atClusterTime: mongo.Timestamp }).atClusterTime.toBigInt();
}

/** The caller ends its session. */
export async function beginMoment(db: Connection, dataDir: string): Promise<Moment> {
  for (let tries = 1; ; tries += 1) {
    const session = await db.startSession({ snapshot: true });
    try {
      const before = journalSize(dataDir);
      const clusterTime = await openSnapshot(db, session);
      const journalBytes = journalSize(dataDir);
      // A chain that stood still while the snapshot began holds no payout that the books lack.
      if (journalBytes === before || tries === TRIES) {
        return { session, clusterTime, journalBytes, header: await readHeader(db, session) };
      }
    } catch (error) {
      await session.endSession();
      throw error;
    }
    await session.endSession();
  }
}

export async function glance(db: Connection, dataDir: string): Promise<Omit<Moment, 'session'>> {
  const { session, ...moment } = await beginMoment(db, dataDir);
  await session.endSession();
  return moment;
}
