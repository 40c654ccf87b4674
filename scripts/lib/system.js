// @ts-check
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './run.js';

/** @type {(name: string) => string[]} */
export const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, name));

/** @type {(name: string) => boolean} */
export const isOnPath = (name) => onPath(name).some((file) => existsSync(file));

/**
 * Only for root, as in a container. Nobody else's system is changed. Each group may fail alone.
 *
 * @type {(what: string, ...groups: string[][]) => Promise<void>}
 */
export async function aptInstall(what, ...groups) {
  if (process.getuid?.() !== 0 || !isOnPath('apt-get')) return;
  const apt = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=120'];

  console.error(`Installing ${what} with apt-get, for the browser tests`);
  await run('env', [...apt, 'update']);
  for (const packages of groups) {
    await run('env', [...apt, 'install', '--yes', '--no-install-recommends', ...packages]);
  }
}
