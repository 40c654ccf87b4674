import { chmod, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { mongo } from 'mongoose';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mongodForTests } from '../../../testing/process.ts';
import { occupyPort, scratchFolder } from '../../../testing/scratch.ts';
import { findFreePort } from '../../system/ports.ts';
import { becomePrimary, uriOf } from './admin.ts';
import { embeddedUri, startEmbeddedDatabase } from './index.ts';
import { launchMongod } from './process.ts';

const UNAUTHORIZED = { codeName: 'Unauthorized' };
const passwordFileIn = (dataDir: string) => join(dataDir, 'mongod-password');

async function using<T>(uri: string, work: (client: mongo.MongoClient) => Promise<T>) {
  const client = new mongo.MongoClient(uri, { serverSelectionTimeoutMS: 10_000 });
  return work(client).finally(() => client.close());
}
const notesOf = (client: mongo.MongoClient) => client.db('hunch').collection('notes');
const read = (uri: string) => using(uri, (client) => notesOf(client).distinct('text'));
const write = (uri: string, text: string) =>
  using(uri, (client) => notesOf(client).insertOne({ text }));

async function expectLocked(port: number) {
  await expect(read(uriOf(port))).rejects.toMatchObject(UNAUTHORIZED);
  const firstUser = { createUser: 'other', pwd: 'other', roles: ['root'] };
  const creating = using(uriOf(port), (client) => client.db('admin').command(firstUser));
  await expect(creating).rejects.toMatchObject(UNAUTHORIZED);
}

async function start(dataDir: string, mongodPath?: string) {
  const database = await startEmbeddedDatabase({
    dataDir,
    mongodPath: mongodPath ?? (await mongodForTests()),
  });
  onTestFinished(database.stop);
  return { ...database, port: Number(new URL(database.uri).port) };
}

/** A data folder laid out as a start leaves it, and how to run its mongod by hand. */
async function folderByHand() {
  const dataDir = await scratchFolder();
  const port = await findFreePort();
  const dbPath = join(dataDir, 'mongodb');
  await mkdir(dbPath);
  await writeFile(join(dataDir, 'mongod.json'), JSON.stringify({ port, settled: true }));
  async function launch(password?: string) {
    const logFile = join(dataDir, 'mongod.log');
    const binary = await mongodForTests();
    const mongod = await launchMongod({ binary, dbPath, logFile, port, password });
    onTestFinished(mongod.stop);
    return mongod;
  }
  return { dataDir, port, launch };
}

/** As the first release ran it: with no password. It is still running. */
async function releasedFolder() {
  const folder = await folderByHand();
  const mongod = await folder.launch();
  await becomePrimary({ port: folder.port }, AbortSignal.timeout(60_000));
  await write(uriOf(folder.port), 'old');
  return { ...folder, mongod };
}

describe.skipIf(process.platform === 'win32')("mongod's password", { timeout: 180_000 }, () => {
  test('locks a new folder, stays the same, and is replaced if its file is lost or damaged', async () => {
    const dataDir = await scratchFolder();
    const first = await start(dataDir);
    await write(first.uri, 'kept');
    await expectLocked(first.port);
    expect(await embeddedUri(dataDir)).toBe(first.uri);
    await first.stop();

    await chmod(passwordFileIn(dataDir), 0o644);
    const second = await start(dataDir);
    expect(second.uri).toBe(first.uri);
    expect((await stat(passwordFileIn(dataDir))).mode & 0o777).toBe(0o600);
    await second.stop();

    for (const spoil of [rm, (file: string) => writeFile(file, '')]) {
      await spoil(passwordFileIn(dataDir));
      const next = await start(dataDir);
      expect(await read(next.uri)).toEqual(['kept']);
      await expect(read(first.uri)).rejects.toThrow('Authentication failed');
      await next.stop();
    }
  });

  test('locks a folder that had none, in every launch, and is in no command line or log', async () => {
    const { dataDir, port, mongod } = await releasedFolder();
    // A command of this release works beside a server of that one.
    expect(await read((await embeddedUri(dataDir))!)).toEqual(['old']);
    await mongod.stop();
    // So that it is also launched without its replica set, to move.
    await occupyPort(port);
    const [recorder, record] = [join(dataDir, 'recorder'), join(dataDir, 'launches')];
    const script = `#!/bin/sh\necho "$@" >>'${record}'\nexec '${await mongodForTests()}' "$@"\n`;
    await writeFile(recorder, script, { mode: 0o755 });

    const database = await start(dataDir, recorder);
    expect(await read(database.uri)).toEqual(['old']);
    await expectLocked(database.port);

    const launches = (await readFile(record, 'utf8')).trim().split('\n');
    const locked = expect.stringMatching(/--keyFile .*enableLocalhostAuthBypass=false/);
    expect(launches).toEqual([locked, locked]);
    await expect(stat(/--keyFile (\S+)/.exec(launches[1]!)![1]!)).rejects.toThrow('ENOENT');
    for (const file of ['launches', 'mongod.log', 'mongod.log.previous', 'mongod.json']) {
      const text = await readFile(join(dataDir, file), 'utf8');
      expect(text).not.toContain(new URL(database.uri).password);
    }
  });

  test('is asked for before any user exists, and a start that was cut short there is finished', async () => {
    const { dataDir, port, mongod, launch } = await releasedFolder();
    await mongod.stop();
    const password = 'ab'.repeat(32);
    await writeFile(passwordFileIn(dataDir), `${password}\n`);
    const leftRunning = await launch(password);
    await expectLocked(port);

    expect(await read((await start(dataDir)).uri)).toEqual(['old']);
    expect(leftRunning.ended.aborted).toBe(true);
  });

  test('ends a mongod that was left running without one, and the users added to it', async () => {
    const { dataDir, port, mongod } = await releasedFolder();
    for (const createUser of ['early', 'hunch']) {
      const user = { createUser, pwd: 'planted', roles: ['root'] };
      await using(uriOf(port), (client) => client.db('admin').command(user));
    }
    expect(await read((await start(dataDir)).uri)).toEqual(['old']);
    expect(mongod.ended.aborted).toBe(true);
    await expectLocked(port);
    for (const user of ['early', 'hunch']) {
      const uri = uriOf(port).replace('//', `//${user}:planted@`);
      await expect(read(uri)).rejects.toThrow('Authentication failed');
    }
  });
});

test('mongod starts under the tunable with which it refuses Linux 6.19 and later', async () => {
  vi.stubEnv('GLIBC_TUNABLES', 'glibc.pthread.rseq=0');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { launch } = await folderByHand();
  expect((await launch()).ended.aborted).toBe(false);
}, 60_000);
