import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from 'mongoose';
import { expect, test } from 'vitest';
import { scratchDatabase } from '../testing/scratch.ts';
import { FORMAT_VERSION, migrate } from './index.ts';
import { runMigrations, type Migration } from './runner.ts';

const meta = (db: Connection) => db.collection<{ _id: string }>('meta');
const formatOf = (db: Connection) => meta(db).findOne({ _id: 'format' });
const people = (db: Connection) => db.collection('people');
const everyone = (db: Connection) => people(db).find().project({ _id: 0 }).toArray();

const renameField: Migration = async (db) => {
  await people(db).updateMany({}, { $rename: { nick: 'handle' } });
};
const lowerHandles: Migration = async (db) => {
  await people(db).updateMany({}, [{ $set: { handle: { $toLower: '$handle' } } }]);
};

async function oldestDatabase() {
  const { db } = await scratchDatabase();
  await runMigrations(db, []);
  await people(db).insertMany([{ nick: 'Owl' }, { nick: 'Fox' }]);
  return db;
}

test('a new database gets the current format, however many processes open it at once', async () => {
  const { db } = await scratchDatabase();
  await Promise.all([migrate(db), migrate(db), migrate(db)]);
  expect(await formatOf(db)).toEqual({ _id: 'format', version: FORMAT_VERSION });
});

test('a new database needs no migration', async () => {
  const { db } = await scratchDatabase();
  await runMigrations(db, [() => Promise.reject(new Error('not to be run'))]);
  expect(await formatOf(db)).toMatchObject({ version: 3 });
});

test('old documents pass through each step in order', async () => {
  const db = await oldestDatabase();
  await runMigrations(db, [renameField, lowerHandles]);
  expect(await everyone(db)).toEqual([{ handle: 'owl' }, { handle: 'fox' }]);
  expect(await formatOf(db)).toEqual({ _id: 'format', version: 4 });
});

test('a newer format is refused and left alone', async () => {
  const db = await oldestDatabase();
  await runMigrations(db, [renameField]);
  await expect(runMigrations(db, [])).rejects.toThrow(/format version 3.*only up to 2/);
  expect(await formatOf(db)).toMatchObject({ version: 3 });
});

test('of two processes that start at once, one migrates and the other waits for it', async () => {
  const db = await oldestDatabase();
  const events: string[] = [];
  const slow: Migration = async () => {
    events.push('begun');
    await sleep(300);
    events.push('done');
  };
  const start = () => runMigrations(db, [slow]).then(() => events.push('ready'));
  await Promise.all([start(), start()]);
  expect(events).toEqual(['begun', 'done', 'ready', 'ready']);
});

test('a step that outlasts its lease renews it', async () => {
  const db = await oldestDatabase();
  const watchLease: Migration = async () => {
    const granted = await formatOf(db);
    await expect.poll(() => formatOf(db)).not.toEqual(granted);
  };
  await runMigrations(db, [watchLease], 500);
  expect(await formatOf(db)).toEqual({ _id: 'format', version: 3 });
});

test('a step whose process died is taken over, and the release before refuses the data', async () => {
  const db = await oldestDatabase();
  await people(db).updateOne({ nick: 'Owl' }, { $rename: { nick: 'handle' } });
  const abandoned = { upgradingTo: 3, holder: 'dead', leasedUntil: new Date(Date.now() + 300) };
  await meta(db).updateOne({ _id: 'format' }, { $set: abandoned });

  await expect(runMigrations(db, [])).rejects.toThrow(/format version 3/);
  await runMigrations(db, [renameField]);
  expect(await everyone(db)).toEqual([{ handle: 'Owl' }, { handle: 'Fox' }]);
});

test('a step that fails keeps the steps before it, and runs again at the next start', async () => {
  const db = await oldestDatabase();
  const failing = () => Promise.reject(new Error('disk full'));
  await expect(runMigrations(db, [renameField, failing])).rejects.toThrow('disk full');
  expect(await formatOf(db)).toEqual({ _id: 'format', version: 3, upgradingTo: 4 });

  await runMigrations(db, [failing, lowerHandles]);
  expect(await everyone(db)).toEqual([{ handle: 'owl' }, { handle: 'fox' }]);
});
