import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from 'mongoose';
import { hasFormat, migrate } from '../migrations/index.ts';
import { Teardown } from '../platform/async/teardown.ts';
import type { Settings } from '../platform/config/settings.ts';
import { openDatabase } from '../platform/db/database.ts';
import { hasEmbeddedDatabase } from '../platform/db/mongod/index.ts';
import { refuseUnfinishedRestore } from '../platform/db/restore-mark.ts';
import { StartupError } from '../platform/startup-error.ts';
import * as folder from './data-folder.ts';
import type { Invocation } from './invocation.ts';
import { report } from './output.ts';
import { withGrace } from './stopping.ts';

const RETRY_MS = 200;

/** Settings that lead to the running server's database and chain, or else to ones started now. */
async function reach({ settings, signal }: Invocation, teardown: Teardown): Promise<Settings> {
  if (!folder.needsFolderAlone(settings)) return settings;
  const { dataDir, mongoUri } = settings;
  if (mongoUri === undefined ? !hasEmbeddedDatabase(dataDir) : !existsSync(dataDir)) {
    throw new StartupError(`There is no Hunch data in ${dataDir}. Check HUNCH_DATA_DIR.`);
  }
  for (let attempt = 0; !(await folder.takeFolder(dataDir, teardown)); attempt += 1) {
    const server = await folder.announcedServer(dataDir);
    if (server) return folder.settingsThrough(server.url, settings);
    if (attempt === 0) report(`Waiting for the other Hunch that is using ${dataDir}`);
    await sleep(RETRY_MS, undefined, { signal });
  }
  return folder.startDatabase(settings, signal, teardown);
}

type Work<T> = (db: Connection, settings: Settings) => Promise<T>;

/** Works on the data of an existing Hunch as it is stored, whether or not its server is running. */
export async function withStoredData<T>(invocation: Invocation, work: Work<T>): Promise<T> {
  const teardown = new Teardown();
  try {
    const settings = await reach(invocation, teardown);
    const { db, close } = await openDatabase(settings);
    teardown.add(close);
    await refuseUnfinishedRestore(db);
    if (!(await hasFormat(db))) {
      throw new StartupError(`There is no Hunch data in the database "${db.name}".`);
    }
    return await withGrace(work(db, settings), invocation.signal);
  } finally {
    await teardown.run();
  }
}

/** The same, once the data has this release's format. */
export function withExistingHunch<T>(invocation: Invocation, work: Work<T>): Promise<T> {
  return withStoredData(invocation, async (db, settings) => {
    await migrate(db);
    return work(db, settings);
  });
}
