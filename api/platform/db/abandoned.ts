// A process that dies inside a transaction leaves it open, and with it the locks on all that it
// wrote. MongoDB would end it after a minute or more, and if it held the head nobody could trade.
import type { Connection, mongo } from 'mongoose';
import type { Job } from '../async/jobs.ts';

const ABANDONED_AFTER_MS = 2_000;

interface IdleTransaction {
  lsid: { id: mongo.UUID };
}

async function abortIdle(db: Connection): Promise<void> {
  const client = db.getClient();
  const admin = client.db('admin');
  const idle = await admin
    .aggregate<IdleTransaction>([
      { $currentOp: { idleSessions: true, localOps: true } },
      {
        $match: {
          active: false,
          appName: client.options.appName,
          'transaction.timeInactiveMicros': { $gt: ABANDONED_AFTER_MS * 1_000 },
        },
      },
    ])
    .toArray();
  const sessions = idle.map(({ lsid: { id } }) => ({ id }));
  // An empty list would mean every session.
  if (sessions.length > 0) await admin.command({ killSessions: sessions });
}

/**
 * Aborts the idle transactions of every Hunch process on this database, which all connect under
 * one name. That is safe even if one is only slow: it sees a conflict, and begins again.
 */
export function abortAbandoned(db: Connection): Promise<void> {
  // Where the database does not allow this, its own time limit ends the transaction.
  return abortIdle(db).catch(() => undefined);
}

/** The writer does not wait for this. It frees what else was locked, such as a job's bookmark. */
export function abandonedJob(db: Connection): Job {
  return { name: 'abort-abandoned', everyMs: 5_000, run: () => abortAbandoned(db) };
}
