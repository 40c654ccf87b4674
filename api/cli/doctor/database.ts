import type { Connection } from 'mongoose';
import { FORMAT_VERSION, formatOf } from '../../migrations/index.ts';
import { openDatabase } from '../../platform/database.ts';
import { readChainIdentity, type ChainIdentity } from '../../platform/identity.ts';
import { findMongod } from '../../platform/mongod/find.ts';
import { refuseUnfinishedRestore } from '../../platform/restore-mark.ts';
import type { Settings } from '../../platform/settings.ts';
import { examine, fail, ok, skip, warn, type Finding, type Verdict } from './findings.ts';

export interface DatabaseReport {
  finding: Finding;
  /** The chain that the database belongs to. Null if it is new, and undefined if it was not read. */
  identity: ChainIdentity | null | undefined;
}

interface AuthInfo {
  authenticatedUsers: unknown[];
  authenticatedUserPrivileges: {
    resource: { db?: string; collection?: string; anyResource?: boolean };
    actions: string[];
  }[];
}

const ACTIONS = ['find', 'insert', 'update', 'remove', 'createIndex', 'changeStream'];
const NO_PASSWORD = 'For real money, set MONGODB_URI to a replica set with authentication.';

function lackedActions(db: Connection, { authenticatedUserPrivileges }: AuthInfo): string[] {
  const allowed = authenticatedUserPrivileges
    .filter(({ resource }) => resource.anyResource ?? resource.collection === '')
    .filter(({ resource }) => !resource.db || resource.db === db.name)
    .flatMap(({ actions }) => actions);
  return allowed.includes('anyAction') ? [] : ACTIONS.filter((name) => !allowed.includes(name));
}

async function inspect(db: Connection, { cluster }: Settings): Promise<Verdict> {
  const server = db.getClient().db();
  if (!(await server.command({ hello: 1 })).isWritablePrimary) {
    return fail('MONGODB_URI leads to a member that takes no writes. Name the whole replica set.');
  }
  const status = await server.command({ connectionStatus: 1, showPrivileges: true });
  const auth = status.authInfo as AuthInfo;
  const hasUser = auth.authenticatedUsers.length > 0;
  const lacked = hasUser ? lackedActions(db, auth) : [];
  if (lacked.length > 0) {
    return fail(`Its user may not ${lacked.join(', ')}. Give it readWrite on "${db.name}".`);
  }

  await refuseUnfinishedRestore(db);
  const format = await formatOf(db);
  if (format === undefined || format <= FORMAT_VERSION) {
    const age = format === undefined ? 'is new' : `has format version ${format}`;
    const next = format && format < FORMAT_VERSION ? ' The next start migrates it.' : '';
    const text = `"${db.name}" is on a replica set, and ${age}.${next}`;
    return hasUser || cluster !== 'mainnet-beta' ? ok(text) : warn(`${text} ${NO_PASSWORD}`);
  }
  return fail(`Its format version, ${format}, is newer than ${FORMAT_VERSION}. Upgrade Hunch.`);
}

/** Starting it would change its files. */
async function stoppedEmbedded({ cluster, mongodPath, dataDir }: Settings): Promise<Verdict> {
  if (mongodPath !== undefined) await findMongod(mongodPath);
  const text = `It is embedded, in ${dataDir}, and can be checked only while Hunch runs.`;
  return cluster === 'mainnet-beta' ? warn(`${text} ${NO_PASSWORD}`) : skip(text);
}

export async function examineDatabase(settings: Settings): Promise<DatabaseReport> {
  let identity: DatabaseReport['identity'];
  const finding = await examine('Database', async () => {
    if (settings.mongoUri === undefined) return stoppedEmbedded(settings);
    const { db, close } = await openDatabase(settings);
    try {
      const verdict = await inspect(db, settings);
      if (verdict.verdict !== 'FAIL') identity = await readChainIdentity(db);
      return verdict;
    } finally {
      await close();
    }
  });
  return { finding, identity };
}
