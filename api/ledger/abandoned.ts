// A process that dies inside a commit leaves its transaction open, and with it a lock on the head.
// MongoDB would end it after a minute or more, and until then nobody could trade.
import type { Connection, mongo } from 'mongoose';

const ABANDONED_AFTER_MICROS = 5_000_000;

interface IdleTransaction {
  lsid: { id: mongo.UUID };
}

/**
 * Aborts the idle transactions of these writers, each named by the id of its session. That is safe
 * even if one is only slow: it sees a conflict, and decides its commands again.
 */
export async function abortAbandonedCommits(db: Connection, writers: string[]): Promise<void> {
  const admin = db.getClient().db('admin');
  const idle = await admin
    .aggregate<IdleTransaction>([
      { $currentOp: { idleSessions: true, localOps: true } },
      {
        $match: {
          active: false,
          'transaction.timeInactiveMicros': { $gt: ABANDONED_AFTER_MICROS },
        },
      },
    ])
    .toArray();
  const sessions = idle
    .map(({ lsid: { id } }) => ({ id }))
    .filter(({ id }) => writers.includes(id.toString()));
  // An empty list would mean every session.
  if (sessions.length > 0) await admin.command({ killSessions: sessions });
}
