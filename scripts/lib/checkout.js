// @ts-check
// Brings a checkout to where it can run. Nothing here may import a package before installing it.
import { mkdirSync } from 'node:fs';
import { waitForLock } from '../../api/platform/system/lock.js';
import { APP, CLIENT, DIST, isFresh, rebuild, SERVER } from './builds.js';
import { install, isInstalled } from './install.js';
import { fail } from './run.js';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  fail(`Hunch needs Node 20.19 or later, and this is ${process.versions.node}.`);
}

/**
 * One process at a time installs and builds, and those that waited find it done.
 *
 * @type {(build?: import('./builds.js').Build, signal?: AbortSignal) => Promise<void>}
 */
async function prepare(build, signal) {
  // A finished build runs without the tools that made it.
  if (build ? isFresh(build) && isInstalled({ tools: false }) : isInstalled({ tools: true }))
    return;

  mkdirSync(DIST, { recursive: true });
  const waiting = () => console.error('Waiting for another Hunch to finish setting up');
  const release = await waitForLock(DIST, waiting, signal);
  try {
    if (!isInstalled({ tools: true })) await install(signal);
    if (build && !isFresh(build)) await rebuild(build, signal);
  } finally {
    release();
  }
}

export const prepareTools = () => prepare();
export const prepareServer = () => prepare(SERVER);
export const prepareClient = () => prepare(CLIENT);
/** @type {(signal?: AbortSignal) => Promise<void>} */
export const prepareApp = (signal) => prepare(APP, signal);
