// @ts-check
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @type {NodeJS.Signals[]} */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const PARENT_CHECK_MS = 250;
const CTRL_C_PATIENCE_MS = 10_000;

/**
 * @typedef {object} RunOptions
 * @property {NodeJS.ProcessEnv} [env] Added to this process's own.
 * @property {AbortSignal} [signal] Stops the program.
 * @property {NodeJS.Signals} [stopWith] Sent at once, in place of a request to stop.
 * @property {boolean} [shell]
 * @property {boolean} [ownsStdout] Otherwise all its output goes to stderr, as progress does.
 */

/** @type {(line: string) => never} */
export function fail(line) {
  console.error(line);
  process.exit(1);
}

/**
 * Runs a program and answers whether it succeeded. A request to stop is passed on, and ends this
 * process too once the program has gone.
 *
 * @type {(program: string, args: string[], options?: RunOptions) => Promise<boolean>}
 */
export async function run(program, args, options = {}) {
  const { env, signal, stopWith, shell, ownsStdout } = options;
  signal?.throwIfAborted();
  const child = spawn(program, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    shell,
    stdio: ownsStdout ? 'inherit' : ['ignore', process.stderr, process.stderr],
  });
  let stopping = false;
  /** @type {(cause?: unknown) => void} */
  const stop = (cause) => {
    // Ctrl-C has reached the program already, and a second signal would make it skip its clean-up.
    const patience = cause === 'SIGINT' && !stopWith ? CTRL_C_PATIENCE_MS : 0;
    if (!stopping) setTimeout(() => child.kill(stopWith), patience);
    stopping = true;
  };
  for (const name of STOP_SIGNALS) process.on(name, stop);
  signal?.addEventListener('abort', stop);
  // A signal sent to npm alone may only end the shell between npm and this process.
  const parent = process.ppid;
  const orphanCheck = setInterval(() => {
    if (process.env.npm_lifecycle_event && process.ppid !== parent) stop();
  }, PARENT_CHECK_MS);

  const [code] = await once(child, 'exit').catch(() => [null]);
  clearInterval(orphanCheck);
  for (const name of STOP_SIGNALS) process.off(name, stop);
  signal?.throwIfAborted();
  if (stopping) process.exit(130);
  return code === 0;
}

/**
 * Runs a script of an installed package, such as `vite/bin/vite.js`.
 *
 * @type {(script: string, args: string[], options?: RunOptions) => Promise<boolean>}
 */
export function runTool(script, args, options) {
  return run(process.execPath, [join(ROOT, 'node_modules', script), ...args], options);
}
