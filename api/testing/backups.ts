import { join } from 'node:path';
import { checkBackup, type CheckedBackup } from '../backup/check.ts';
import { restoreBackup } from '../backup/restore.ts';
import { takeBackup } from '../backup/take.ts';
import { makeOperator } from '../features/identity/index.ts';
import { openDatabase } from '../platform/db/database.ts';
import { PASSWORD, Trader, type TestHunch } from './hunch.ts';
import { scratchFolder } from './scratch.ts';

export async function backUp({ deps }: TestHunch): Promise<CheckedBackup> {
  const file = join(await scratchFolder(), 'backup');
  await takeBackup(deps.db, deps.settings, file);
  return checkBackup(file, deps.settings);
}

/** Stops it, and puts the copy in the place of its database. Its chain goes on as it was. */
export async function putBack(hunch: TestHunch, backup: CheckedBackup): Promise<void> {
  await hunch.stop();
  const { db, close } = await openDatabase(hunch.deps.settings);
  try {
    await db.dropDatabase();
    await restoreBackup(db, backup);
  } finally {
    await close();
  }
}

export async function signIn(hunch: TestHunch, { user }: Trader): Promise<Trader> {
  const trader = new Trader(hunch);
  const credentials = { email: user.email, password: PASSWORD };
  trader.user = await trader.call('POST /api/auth/login', credentials);
  return trader;
}

export async function reappoint(hunch: TestHunch, operator: Trader): Promise<Trader> {
  await makeOperator(hunch.deps.db, operator.user.email);
  return signIn(hunch, operator);
}
