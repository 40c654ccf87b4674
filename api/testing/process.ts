// The built command line, run as a real process.
import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { readSettings, SETTING_NAMES } from '../platform/config/settings.ts';
import { findMongod } from '../platform/db/mongod/find.ts';

type Env = Record<string, string>;

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PATIENCE = { timeout: 60_000 };
export const QUIET = { PORT: '0', HUNCH_DEMO: 'off', HUNCH_SPORTS_FEED_URL: 'off' };

export function buildServer(): void {
  execFileSync(process.execPath, ['scripts/build.js', 'server'], { cwd: ROOT, stdio: 'pipe' });
}

/** The mongod that the run's own replica set uses. */
export function mongodForTests(): Promise<string> {
  const { mongodPath } = readSettings({ HUNCH_MONGOD: process.env.HUNCH_MONGOD });
  const download = () => Promise.reject(new Error('a test downloads nothing'));
  return findMongod(mongodPath, { download });
}

export function mongodPid(dataDir: string): number {
  const pid = Number(readFileSync(join(dataDir, 'mongodb', 'mongod.lock'), 'utf8'));
  expect(pid, 'the process id of a running mongod').toBeGreaterThan(1);
  return pid;
}

/** A process that has ended and that nobody has reaped yet counts as gone. */
export function isRunning(pid: number): boolean {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^\s*[^Z\s]/.test(state.stdout);
}

export function childrenOf(pid: number): number[] {
  const table = execFileSync('ps', ['-A', '-o', 'ppid=', '-o', 'pid='], { encoding: 'utf8' });
  const pairs = table.split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  return pairs.filter(([parent]) => parent === pid).map(([, child]) => child!);
}

/** A program in a process group of its own, as a terminal would start it. */
export class TestProcess {
  stdout = '';
  stderr = '';
  readonly pid: number;
  /** Its exit code, once it and all that share its output have ended. */
  readonly ended: Promise<number | null>;
  private readonly child: ChildProcess;
  private hasEnded = false;

  constructor(program: string, args: string[], env: Env, cwd = ROOT) {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !SETTING_NAMES.includes(name) && !name.startsWith('npm_'),
    );
    this.child = spawn(program, args, {
      cwd,
      env: { ...Object.fromEntries(inherited), MONGOMS_RUNTIME_DOWNLOAD: 'false', ...env },
      detached: true,
    });
    this.pid = this.child.pid!;
    this.child.stdout!.on('data', (chunk: Buffer) => (this.stdout += chunk.toString()));
    this.child.stderr!.on('data', (chunk: Buffer) => (this.stderr += chunk.toString()));
    this.ended = new Promise((resolve) => this.child.once('close', resolve));
    void this.ended.then(() => (this.hasEnded = true));
    onTestFinished(async () => {
      if (!this.hasEnded) await this.pressCtrlC();
    });
  }

  async printed(pattern: RegExp): Promise<RegExpExecArray> {
    const find = () => pattern.exec(this.stdout + this.stderr);
    await expect.poll(() => this.hasEnded || find() !== null, PATIENCE).toBe(true);
    expect(this.stdout + this.stderr).toMatch(pattern);
    return find()!;
  }

  kill(signal: NodeJS.Signals): Promise<number | null> {
    this.child.kill(signal);
    return this.ended;
  }

  pressCtrlC(): Promise<number | null> {
    process.kill(-this.pid, 'SIGINT');
    return this.ended;
  }
}

export const CLI = join(ROOT, 'dist/server/cli.js');

export function spawnHunch(args: string[], env: Env): TestProcess {
  return new TestProcess(process.execPath, [CLI, ...args], { ...QUIET, ...env });
}

export async function runHunch(args: string[], env: Env) {
  const hunch = spawnHunch(args, env);
  const code = await hunch.ended;
  return { code, stdout: hunch.stdout, stderr: hunch.stderr };
}

export async function serveHunch(env: Env): Promise<TestProcess & { url: string }> {
  const hunch = spawnHunch([], env);
  const [, url = ''] = await hunch.printed(/running at (\S+)\n/);
  return Object.assign(hunch, { url });
}
