import { readdir, rm, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import type { Connection } from 'mongoose';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY } from '../shared/time.ts';
import { signIn } from '../testing/backups.ts';
import { ownHunch, usd, type TestHunch } from '../testing/hunch.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';
import { checkBackup } from './check.ts';
import { ContinuousBackup } from './continuous.ts';
import { copiesIn, generationsIn } from './folder.ts';
import { restoreBackup } from './restore.ts';
import { takeBackup } from './take.ts';

const QUIET = { HUNCH_LOG_LEVEL: 'silent' };

/** Runs the jobs by hand, as one process would. */
function copier({ deps }: TestHunch, root: string) {
  const [whole, changes] = new ContinuousBackup(deps, root).jobs;
  const { signal } = new AbortController();
  return { whole: () => whole!.run(signal), changes: () => changes!.run(signal) };
}

async function restored({ deps }: TestHunch, path: string, until?: number) {
  const [{ db, uri }, chainFolder] = await Promise.all([scratchDatabase(), scratchFolder()]);
  await restoreBackup(db, await checkBackup(path, deps.settings, { until }), { chainFolder });
  return { db, env: { ...QUIET, MONGODB_URI: uri, HUNCH_DATA_DIR: chainFolder } };
}

const newestIn = async (root: string) => (await generationsIn(root)).at(-1)!.folder;

test('a lost disk is restored to the end, or to a moment, from copies taken during trading', async () => {
  const [hunch, root] = await Promise.all([ownHunch({ env: QUIET }), scratchFolder()]);
  const market = await hunch.openMarket();
  const ann = await hunch.signUp({ cash: usd(5_000) });
  const [first, second] = [copier(hunch, root), copier(hunch, root)];

  const state = { copying: true };
  async function trade() {
    while (state.copying) await ann.buy(market, { amount: 1 });
  }
  async function copy() {
    await first.whole();
    // Two processes share the folder, so their files overlap.
    for (let round = 0; round < 3; round += 1)
      await Promise.all([first.changes(), second.changes()]);
    state.copying = false;
  }
  await Promise.all([trade(), trade(), copy()]);
  const during = (await copiesIn(await newestIn(root)))[2]!.takenAt;

  const ben = await hunch.signUp({ cash: usd(70) });
  await ann.buy(market, { amount: 9 });
  await copier(hunch, root).changes();

  const reopened = await ownHunch({ env: (await restored(hunch, root)).env });
  expect(await reopened.audit()).toEqual([]);
  expect(await (await signIn(reopened, ann)).cash()).toBe(await ann.cash());
  expect(await (await signIn(reopened, ben)).cash()).toBe(usd(70));

  const midway = await ownHunch({ env: (await restored(hunch, root, during)).env });
  expect(await midway.audit()).toEqual([]);
  expect(await (await signIn(midway, ann)).cash()).toBeGreaterThan(await ann.cash());
  await expect(signIn(midway, ben)).rejects.toMatchObject({ status: 401 });
}, 180_000);

test('a backup needs no snapshot while it copies, and follows what changes meanwhile', async () => {
  const [hunch, folder] = await Promise.all([ownHunch({ env: QUIET }), scratchFolder()]);
  const { db, settings } = hunch.deps;
  const rows = (of: Connection) => of.collection<{ _id: string; name: string }>('demo');
  await rows(db).createIndex({ name: 1 }, { unique: true }, {});
  await rows(db).insertOne({ _id: 'kept', name: 'kept' });

  // The rows change as the copy comes to each table, and so after their own has been copied.
  const prototype = Object.getPrototypeOf(db.getClient().db().collection('demo')) as {
    indexes: () => Promise<unknown>;
  };
  const { indexes } = prototype;
  let turn = 0;
  const spy = vi.spyOn(prototype, 'indexes').mockImplementation(async function (this: unknown) {
    await rows(db).deleteOne({ name: 'moved' });
    await rows(db).insertOne({ _id: `row-${(turn += 1)}`, name: 'moved' });
    await rows(db).updateOne({ _id: 'kept' }, { $set: { name: `kept-${turn}` } });
    return indexes.call(this);
  });
  onTestFinished(() => spy.mockRestore());
  await takeBackup(db, settings, join(folder, 'backup'));
  spy.mockRestore();

  const copy = await restored(hunch, join(folder, 'backup'));
  const all = (of: Connection) => rows(of).find().sort({ _id: 1 }).toArray();
  expect(await all(copy.db)).toEqual(await all(db));
  expect(turn).toBeGreaterThan(50);
});

test('a missing or damaged file is refused, with the time up to which the copy is whole', async () => {
  const [hunch, root] = await Promise.all([ownHunch({ env: QUIET }), scratchFolder()]);
  const { whole, changes } = copier(hunch, root);
  await whole();
  for (let count = 0; count < 3; count += 1) await hunch.signUp().then(changes);
  const [, first, second, third] = await copiesIn(await newestIn(root));
  const check = (path = root, until?: number) => checkBackup(path, hunch.deps.settings, { until });
  const upToFirst = `add the time ${new Date(first!.takenAt).toISOString()}`;

  await truncate(second!.file, 40);
  await expect(check()).rejects.toThrow(new RegExp(`cut short.*${upToFirst}`));
  await rm(second!.file);
  await expect(check()).rejects.toThrow(new RegExp(`are missing.*${upToFirst}`));
  expect((await check(root, first!.takenAt)).files).toHaveLength(2);
  await expect(check(third!.file)).rejects.toThrow('holds only changes');
  await expect(check(root, 0)).rejects.toThrow('holds no continuous backup from before 1970');
});

test('each day begins a generation and three are kept, but none of another database goes', async () => {
  const [hunch, empty, root] = await Promise.all([ownHunch(), ownHunch(), scratchFolder()]);
  await (await hunch.signUp({ cash: usd(5) })).buy(await hunch.openMarket(), { amount: 1 });
  await copier(hunch, root).whole();
  const real = await newestIn(root);

  const { whole } = copier(empty, root);
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  for (let day = 0; day < 5; day += 1) {
    vi.setSystemTime(Date.now() + DAY);
    await whole();
    await whole();
  }

  expect(await readdir(root)).toHaveLength(4);
  await expect(checkBackup(root, hunch.deps.settings)).rejects.toThrow(
    `${real} has a longer ledger`,
  );
  expect((await checkBackup(real, hunch.deps.settings)).header.ledgerHead.seq).toBeGreaterThan(0);
});

test('each dropped table starts a new generation, and those from before stay', async () => {
  const [hunch, root] = await Promise.all([ownHunch({ env: QUIET }), scratchFolder()]);
  const { whole, changes } = copier(hunch, root);
  await whole();
  for (const table of ['demo', 'comments', 'watchlists']) {
    await hunch.deps.db.dropCollection(table);
    await changes();
    await whole();
  }
  expect(await generationsIn(root)).toHaveLength(4);
});

test('a generation that has lost its whole copy is followed by a new one at once', async () => {
  const [hunch, root] = await Promise.all([ownHunch({ env: QUIET }), scratchFolder()]);
  const { whole, changes } = copier(hunch, root);
  await whole();
  await hunch.signUp().then(changes);
  await rm((await copiesIn(await newestIn(root)))[0]!.file);

  await whole();
  expect((await checkBackup(root, hunch.deps.settings)).files).toHaveLength(1);
});

test("a database that other tools turned back is not joined to its lost future's copies", async () => {
  const [hunch, root] = await Promise.all([ownHunch({ env: QUIET }), scratchFolder()]);
  const { whole, changes } = copier(hunch, root);
  await whole();
  await hunch.signUp({ cash: usd(5) }).then(changes);

  // Stands in for a disk's snapshot: another batch now has the number of the last one copied.
  const { seq } = (await checkBackup(root, hunch.deps.settings)).header.ledgerHead;
  const batches = hunch.deps.db.collection<{ _id: number; hash: string }>('ledger_batches');
  const { hash } = (await batches.findOneAndUpdate({ _id: seq }, { $set: { hash: 'other' } }))!;
  const before = await copiesIn(await newestIn(root));
  const restarted = copier(hunch, root);
  await restarted.changes();
  await batches.updateOne({ _id: seq }, { $set: { hash } });

  expect(await copiesIn(await newestIn(root))).toEqual(before);
  await restarted.whole();
  expect(await generationsIn(root)).toHaveLength(2);
});
