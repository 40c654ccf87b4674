// One process at a time runs the embedded database and chain. Others reach them through it.
import { access, constants, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Teardown } from '../platform/async/teardown.ts';
import type { Settings } from '../platform/config/settings.ts';
import { embeddedUri, startEmbeddedDatabase } from '../platform/db/mongod/index.ts';
import { messageOf, StartupError } from '../platform/startup-error.ts';
import { readNote, writeNote } from '../platform/system/files.ts';
import { tryLock } from '../platform/system/lock.js';
import { report } from './output.ts';

const serverNote = z.object({ pid: z.number(), url: z.string() });
const serverFileIn = (dataDir: string): string => join(dataDir, 'server.json');

export function hasEmbeddedChain({ cluster, rpcUrl }: Settings): boolean {
  return cluster === 'localnet' && rpcUrl === undefined;
}

/** With database and chain both elsewhere, any number of processes may share a data folder. */
export function needsFolderAlone(settings: Settings): boolean {
  return settings.mongoUri === undefined || hasEmbeddedChain(settings);
}

/** False if another process has the folder. */
export async function takeFolder(dataDir: string, teardown: Teardown): Promise<boolean> {
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    const release = await tryLock(dataDir);
    if (!release) return false;
    teardown.add(release);
    await access(dataDir, constants.W_OK);
    await rm(serverFileIn(dataDir), { force: true });
    return true;
  } catch (error) {
    throw new StartupError(
      `HUNCH_DATA_DIR is "${dataDir}", but it must be a folder that Hunch can write to (${messageOf(error)}).`,
    );
  }
}

/** Starts the embedded database if it is wanted, and answers with settings that lead to it. */
export async function startDatabase(
  settings: Settings,
  signal: AbortSignal,
  teardown: Teardown,
): Promise<Settings> {
  if (settings.mongoUri !== undefined) return settings;
  const { uri, stop } = await startEmbeddedDatabase(settings, { report, signal });
  teardown.add(stop);
  return { ...settings, mongoUri: uri };
}

export async function announceServer(
  dataDir: string,
  url: string,
  teardown: Teardown,
): Promise<void> {
  await writeNote(serverFileIn(dataDir), { pid: process.pid, url });
  teardown.add(() => rm(serverFileIn(dataDir), { force: true }));
}

/** To be believed only while another process has the folder. */
export function announcedServer(dataDir: string): Promise<z.infer<typeof serverNote> | undefined> {
  return readNote(serverFileIn(dataDir), serverNote);
}

/** Settings that lead to the database and chain that the server at this URL has embedded. */
export async function settingsThrough(serverUrl: string, settings: Settings): Promise<Settings> {
  return {
    ...settings,
    mongoUri: settings.mongoUri ?? (await embeddedUri(settings.dataDir)),
    rpcUrl: settings.rpcUrl ?? `${serverUrl}/api/solana/rpc`,
  };
}
