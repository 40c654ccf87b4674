// One secret is both the password of Hunch's user and the replica set's key. Whoever has the key
// may do anything, so mongod is locked from its first instant, and the user can be made at any time.
import { randomBytes } from 'node:crypto';
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readIfPresent, readOrCreate } from '../../system/files.ts';

const PASSWORD_BYTES = 32;
const WELL_FORMED = /^[\da-f]{64}$/;
const OWNER_ONLY = 0o600;

const passwordFileIn = (dataDir: string): string => join(dataDir, 'mongod-password');

/** A damaged one counts as missing. */
export async function readPassword(dataDir: string): Promise<string | undefined> {
  const text = (await readIfPresent(passwordFileIn(dataDir)))?.trim() ?? '';
  return WELL_FORMED.test(text) ? text : undefined;
}

/** The caller must be the only Hunch on this data folder. */
export async function ensurePassword(dataDir: string): Promise<string> {
  const file = passwordFileIn(dataDir);
  const stored = await readPassword(dataDir);
  if (stored !== undefined) {
    // A copy of the folder may have lost the mode.
    await chmod(file, OWNER_ONLY);
    return stored;
  }
  await rm(file, { force: true });
  const made = await readOrCreate(file, () => `${randomBytes(PASSWORD_BYTES).toString('hex')}\n`);
  return made.trim();
}

/**
 * mongod reads its key once, as it starts, and refuses a file that is not private. The key is kept
 * outside the data folder, which may be on a disk without modes, such as a Windows drive under WSL.
 */
export async function withKeyFile<T>(key: string, use: (file: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'hunch-key-'));
  try {
    const file = join(folder, 'key');
    await writeFile(file, key, { mode: OWNER_ONLY });
    return await use(file);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
