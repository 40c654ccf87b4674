import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Keypair } from '@solana/web3.js';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  buildServer,
  childrenOf,
  CLI,
  isRunning,
  mongodForTests,
  mongodPid,
  QUIET,
  runHunch,
  serveHunch,
  spawnHunch,
  TestProcess,
} from '../testing/process.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';
import { Trader, usd } from '../testing/trader.ts';

beforeAll(buildServer);

const embedded = async () => ({
  HUNCH_DATA_DIR: await scratchFolder(),
  HUNCH_MONGOD: await mongodForTests(),
});

// Windows has neither process groups nor these signals.
describe.skipIf(process.platform === 'win32')('hunch start', { timeout: 180_000 }, () => {
  test('keeps accounts and cash through Ctrl-C and kill -9, and leaves no process', async () => {
    const env = await embedded();
    let hunch = await serveHunch(env);
    const ada = await Trader.signUp(hunch, { cash: usd(25) });
    const started = childrenOf(hunch.pid);
    expect(started).toContain(mongodPid(env.HUNCH_DATA_DIR));
    expect(await hunch.pressCtrlC()).toBe(0);
    expect(started.filter(isRunning)).toEqual([]);
    expect(hunch.stdout).toContain('Practice mode');
    expect(hunch.stderr).toMatch(/^Starting the database\nMail for [^]+\nStopping\n$/);

    hunch = await serveHunch(env);
    expect(await ada.via(hunch).cash()).toBe(usd(25));
    await ada.via(hunch).deposit(usd(5));
    process.kill(mongodPid(env.HUNCH_DATA_DIR), 'SIGKILL');
    await hunch.kill('SIGKILL');

    hunch = await serveHunch(env);
    expect(await ada.via(hunch).cash()).toBe(usd(30));
    const orphans = childrenOf(hunch.pid);
    await hunch.kill('SIGKILL');
    await expect.poll(() => orphans.filter(isRunning)).toEqual([]);
  });

  test('stops a mongod that was left running, and starts its own', async () => {
    const env = await embedded();
    const first = await serveHunch(env);
    const ada = await Trader.signUp(first, { cash: usd(7) });
    const orphan = mongodPid(env.HUNCH_DATA_DIR);
    const guards = childrenOf(first.pid).filter((pid) => pid !== orphan);
    for (const guard of guards) process.kill(guard, 'SIGKILL');
    await first.kill('SIGKILL');
    expect(isRunning(orphan)).toBe(true);

    const second = await serveHunch(env);
    expect(await ada.via(second).cash()).toBe(usd(7));
    await expect.poll(() => isRunning(orphan)).toBe(false);
  });

  test('stops what it had started when it is told to in the middle of set-up', async () => {
    const hunch = spawnHunch([], await embedded());
    await hunch.printed(/Starting the database/);
    await expect.poll(() => childrenOf(hunch.pid)).not.toEqual([]);
    const started = childrenOf(hunch.pid);

    expect(await hunch.kill('SIGHUP')).toBe(0);
    expect(started.filter(isRunning)).toEqual([]);
  });

  test('stops in order when only the npm that runs it is told to', async () => {
    const folder = await scratchFolder();
    const scripts = { start: `node "${CLI}"` };
    await writeFile(join(folder, 'package.json'), JSON.stringify({ scripts }));
    const { uri } = await scratchDatabase();
    const env = { ...QUIET, MONGODB_URI: uri, npm_config_update_notifier: 'false' };
    const npm = new TestProcess('npm', ['start'], env, folder);
    await npm.printed(/running at/);

    await npm.kill('SIGTERM');
    expect(npm.stderr).toContain('Stopping');
  });

  test('refuses a second server on the folder, another treasury, and a newer format', async () => {
    const { db, uri } = await scratchDatabase();
    const env = { HUNCH_DATA_DIR: await scratchFolder(), MONGODB_URI: uri };
    const refusal = (line: RegExp) => ({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(line),
    });

    const first = await serveHunch(env);
    expect(await runHunch([], env)).toEqual(refusal(/^Another Hunch \(process \d+, .*\n$/));
    expect((await fetch(`${first.url}/api/health`)).status).toBe(200);
    expect(await first.kill('SIGTERM')).toBe(0);

    const otherKey = join(env.HUNCH_DATA_DIR, 'other.json');
    await writeFile(otherKey, JSON.stringify([...Keypair.generate().secretKey]));
    expect(await runHunch([], { ...env, HUNCH_TREASURY_KEY_FILE: otherKey })).toEqual(
      refusal(/^This database belongs to the deposit address .*\n$/),
    );

    const meta = db.collection<{ _id: string }>('meta');
    await meta.updateOne({ _id: 'format' }, { $set: { version: 99 } });
    expect(await runHunch([], env)).toEqual(refusal(/^This database has format version 99.*\n$/));
  });
});
