import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Collection, Connection } from 'mongoose';
import { StartupError } from '../platform/startup-error.ts';
import { at } from '../shared/invariant.ts';

/**
 * One step between formats. It may be too large for a transaction, so after a crash it is run
 * again from its start: it must pass over whatever it has already converted.
 */
export type Migration = (db: Connection) => Promise<void>;

export interface Format {
  _id: 'format';
  version: number;
  /** Set from the first write of a step, so that the release before refuses half-converted data. */
  upgradingTo?: number;
  holder?: string;
  leasedUntil?: Date;
}

export const OLDEST_FORMAT = 2;

const LEASE_MS = 15_000;
const POLL_MS = 100;

/** Does nothing if another process holds the lease. Leases run on the database's clock. */
async function tryStep(
  meta: Collection<Format>,
  version: number,
  step: () => Promise<void>,
  leaseMs: number,
): Promise<boolean> {
  const holder = randomUUID();
  const mine = { _id: 'format', holder } as const;
  const lease = [
    { $set: { holder, upgradingTo: version + 1, leasedUntil: { $add: ['$$NOW', leaseMs] } } },
  ];
  const free = { _id: 'format', version, $expr: { $lt: ['$leasedUntil', '$$NOW'] } } as const;
  if ((await meta.updateOne(free, lease)).matchedCount === 0) return false;

  // A missed renewal at worst lets another process repeat the step, which steps allow.
  const renewal = setInterval(() => void meta.updateOne(mine, lease).catch(() => {}), leaseMs / 5);
  try {
    await step();
    await meta.replaceOne(mine, { version: version + 1 });
    return true;
  } catch (error) {
    await meta.updateOne(mine, { $unset: { holder: 1, leasedUntil: 1 } });
    throw error;
  } finally {
    clearInterval(renewal);
  }
}

export async function runMigrations(
  db: Connection,
  migrations: readonly Migration[],
  leaseMs = LEASE_MS,
): Promise<void> {
  const latest = OLDEST_FORMAT + migrations.length;
  const meta = db.collection<Format>('meta');
  for (;;) {
    const format = await meta.findOneAndUpdate(
      { _id: 'format' },
      { $setOnInsert: { version: latest } },
      { upsert: true },
    );
    if (!format) return;
    const { version, upgradingTo = version } = format;
    if (upgradingTo > latest) {
      throw new StartupError(
        `This database has format version ${upgradingTo}, and this Hunch reads only up to ${latest}. Upgrade Hunch.`,
      );
    }
    if (version < OLDEST_FORMAT) {
      throw new StartupError(
        `This database has format version ${version}, which no release wrote.`,
      );
    }
    if (version === latest) return;
    const step = at(migrations, version - OLDEST_FORMAT);
    if (!(await tryStep(meta, version, () => step(db), leaseMs))) await sleep(POLL_MS);
  }
}
