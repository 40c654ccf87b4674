// @ts-check
// Plain JavaScript, because the scripts that install and build Hunch need it too.
import { createHash } from 'node:crypto';
import { closeSync, constants, openSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** @typedef {() => void} Release */

const BSD_O_EXLOCK = 0x20;
const RETRY_MS = 100;

/** @type {(name: string) => Promise<Release>} */
function holdSocketName(name) {
  const server = createServer((socket) => socket.destroy()).unref();
  return new Promise((resolve, reject) => {
    server.once('error', reject).listen(name, () => resolve(() => void server.close()));
  });
}

/** @type {(file: string) => Release} */
function holdFile(file) {
  const descriptor = openSync(file, constants.O_CREAT | constants.O_NONBLOCK | BSD_O_EXLOCK);
  return () => closeSync(descriptor);
}

/**
 * Locks a folder, or answers undefined if it is locked. The kernel holds the lock and drops it when
 * the process ends in any way, so there is no stale lock to judge and none in a copy of the folder.
 * Node has no flock(), hence a way for each system.
 *
 * @type {(folder: string) => Promise<Release | undefined>}
 */
export async function tryLock(folder) {
  const name = `hunch-${createHash('sha256').update(realpathSync.native(folder)).digest('hex')}`;
  try {
    // Node versions differ in how they pad a short name, so this one fills all 108 bytes.
    if (process.platform === 'linux') return await holdSocketName(`\0${name}`.padEnd(108, '-'));
    if (process.platform === 'win32') return await holdSocketName(`\\\\.\\pipe\\${name}`);
    return holdFile(join(folder, '.lock'));
  } catch (error) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (error);
    if (code === 'EADDRINUSE' || code === 'EAGAIN') return undefined;
    throw error;
  }
}

/** @type {(folder: string, onWait: () => void, signal?: AbortSignal) => Promise<Release>} */
export async function waitForLock(folder, onWait, signal) {
  let release = await tryLock(folder);
  if (!release) onWait();
  while (!release) {
    await sleep(RETRY_MS, undefined, { signal });
    release = await tryLock(folder);
  }
  return release;
}
