// @ts-check
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, run } from './run.js';

/** @typedef {{ version?: string, dev?: true, optional?: true, devOptional?: true }} Locked */

const RECORD = 'node_modules/.package-lock.json';

/** @type {(lockfile: string) => Record<string, Locked>} */
function packagesIn(lockfile) {
  const file = join(ROOT, lockfile);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

/**
 * Asks npm's own record, which it writes last, so an install by hand counts and one cut short
 * does not.
 *
 * @type {(wanted: { tools: boolean }) => boolean}
 */
export function isInstalled({ tools }) {
  const installed = packagesIn(RECORD);
  return Object.entries(packagesIn('package-lock.json')).every(([path, locked]) => {
    const needed = path !== '' && !locked.optional && !locked.devOptional && (tools || !locked.dev);
    return !needed || installed[path]?.version === locked.version;
  });
}

/** @type {(signal?: AbortSignal) => Promise<void>} */
export async function install(signal) {
  console.error('Installing packages');
  rmSync(join(ROOT, RECORD), { force: true });
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  // `npm start --silent` would otherwise hide why an install failed.
  args.push('--loglevel=error');
  // Or it would take these over from an `npm pack --dry-run` or `npm install --global` above it.
  args.push('--no-dry-run', '--no-global');
  // On Windows npm is a batch file, which only a shell can run.
  const shell = process.platform === 'win32';
  // Asked politely, npm would first finish downloading, which can take a minute.
  const installed = await run('npm', args, { signal, shell, stopWith: 'SIGKILL' });
  if (!installed) fail('Could not install the packages: "npm ci" failed.');
}
