import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import type { Environment } from '../../config/settings.ts';
import { messageOf, StartupError } from '../../startup-error.ts';
import { readNote, writeNote } from '../../system/files.ts';
import { waitForLock } from '../../system/lock.js';

export interface Progress {
  report?: (line: string) => void;
  /** Abandons the set-up and stops whatever it had started. */
  signal?: AbortSignal;
}

interface Search extends Progress {
  env?: Environment;
  download?: (folder: string) => Promise<string>;
}

/** Stored files open only in their own release series or the next, so the series is fixed. */
const SERIES = '8.0';
const OFFICIAL_RELEASE = '8.0.23';
const CONDA_TOOLS = ['micromamba', 'mamba', 'conda'];
const WINDOWS = process.platform === 'win32';

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function findProgram(name: string, folders: string[]): string | undefined {
  return folders.map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)).find(isProgram);
}

function cacheFolder(env: Environment): string {
  if (env.XDG_CACHE_HOME) return join(env.XDG_CACHE_HOME, 'hunch');
  if (WINDOWS && env.LOCALAPPDATA) return join(env.LOCALAPPDATA, 'hunch');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'hunch');
}

/** Written last, so that an installation that was cut short is never used. */
const receiptIn = (cache: string): string => join(cache, 'installed.json');

async function fetchedInto(cache: string): Promise<string | undefined> {
  const receipt = await readNote(receiptIn(cache), z.object({ mongod: z.string() }));
  return receipt && isProgram(receipt.mongod) ? receipt.mongod : undefined;
}

async function installWithConda(tool: string, prefix: string, search: Search): Promise<string> {
  await rm(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, `mongodb=${SERIES}`];
  await promisify(execFile)(tool, args, { env: search.env, signal: search.signal });
  const mongod = findProgram('mongod', [join(prefix, 'bin'), join(prefix, 'Library', 'bin')]);
  if (!mongod) throw new Error('its package holds no mongod');
  return mongod;
}

async function downloadOfficial(downloadDir: string): Promise<string> {
  const { MongoBinary } = await import('mongodb-memory-server-core');
  return MongoBinary.getPath({ version: OFFICIAL_RELEASE, downloadDir });
}

/** The download cannot be cancelled, but it need not be waited for. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
    work.then(resolve, reject);
  });
}

async function install(cache: string, path: string[], search: Search): Promise<string> {
  const { report, signal, download = downloadOfficial } = search;
  await rm(receiptIn(cache), { force: true });
  const downloads = join(cache, 'downloads');
  const sources = CONDA_TOOLS.flatMap((name) => {
    const tool = findProgram(name, path);
    if (!tool) return [];
    return { name, fetch: () => installWithConda(tool, join(cache, 'conda'), search) };
  });
  sources.push({ name: 'mongodb.org', fetch: () => unlessAborted(download(downloads), signal) });

  const failures: string[] = [];
  for (const { name, fetch } of sources) {
    report?.(`Fetching MongoDB ${SERIES} through ${name} (first start only)`);
    try {
      const mongod = await fetch();
      await writeNote(receiptIn(cache), { mongod });
      return mongod;
    } catch (error) {
      signal?.throwIfAborted();
      failures.push(`${name}: ${messageOf(error).trim().split('\n').at(-1)?.trim() ?? ''}`);
    }
  }
  throw new StartupError(
    `Could not fetch MongoDB (${failures.join('; ')}). Install MongoDB 8 or micromamba on PATH, or set HUNCH_MONGOD or MONGODB_URI.`,
  );
}

/** The path of a mongod: the chosen one, the one on PATH, or one fetched into the user's cache. */
export async function findMongod(chosen: string | undefined, search: Search = {}): Promise<string> {
  if (chosen !== undefined) {
    if (isProgram(chosen)) return chosen;
    throw new StartupError(`HUNCH_MONGOD is "${chosen}", but it must be the path of mongod.`);
  }
  const { env = process.env, report, signal } = search;
  const path = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const cache = join(cacheFolder(env), `mongodb-${SERIES}`);
  const present = findProgram('mongod', path) ?? (await fetchedInto(cache));
  if (present) return present;

  await mkdir(cache, { recursive: true });
  const waiting = (): void => report?.('Waiting for another Hunch to fetch MongoDB');
  const release = await waitForLock(cache, waiting, signal);
  try {
    return (await fetchedInto(cache)) ?? (await install(cache, path, search));
  } finally {
    release();
  }
}
