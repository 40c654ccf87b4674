// Sends what is in the outbox, at least once: a process that dies during a send causes a repeat.
import type { Connection, UpdateQuery } from 'mongoose';
import type { Logger } from 'pino';
import { DAY, MINUTE } from '../../shared/time.ts';
import type { Job } from '../async/jobs.ts';
import type { Cipher } from '../encryption.ts';
import type { MailServer, Message, SendFailure } from './smtp.ts';
import { outboxRows, PRIORITIES, type OutboxRow } from './table.ts';

export const MAIL_JOB = 'mail';

const SENDS_AT_ONCE = 4;
/** Longer than all the timeouts of one send together. */
const LEASE_MS = 2 * MINUTE;
const FIRST_RETRY_MS = 5_000;
const LONGEST_RETRY_MS = 15 * MINUTE;
/** Somebody is waiting for a link. */
const LONGEST_LINK_RETRY_MS = MINUTE;

export interface DeliveryDeps {
  db: Connection;
  log: Logger;
  now: () => number;
  cipher: Cipher;
}

/** The row stays for a day, without its content, for daily limits and to recognise a repeat. */
export function finish(status: 'sent' | 'failed', now: number): UpdateQuery<OutboxRow> {
  return {
    $set: { status, expiresAt: new Date(now + DAY), ...(status === 'sent' && { sentAt: now }) },
    $unset: { encrypted: 1, dueAt: 1 },
  };
}

function retryDelay({ priority, attempts }: OutboxRow): number {
  const longest = priority === PRIORITIES.link ? LONGEST_LINK_RETRY_MS : LONGEST_RETRY_MS;
  return Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), longest);
}

export function deliveryJob({ db, log, now, cipher }: DeliveryDeps, server: MailServer): Job {
  const rows = outboxRows(db);

  async function claimDue(): Promise<OutboxRow[]> {
    const priority = { $in: Object.values(PRIORITIES) };
    // A time further ahead than any retry was set by a wrong clock.
    const times = [{ $lte: now() }, { $gt: now() + 2 * LONGEST_RETRY_MS }];
    const due = { $or: times.map((dueAt) => ({ priority, dueAt })) };
    const lease = { status: 'sending', dueAt: now() + LEASE_MS, $inc: { attempts: 1 } };
    const claimed: OutboxRow[] = [];
    while (claimed.length < SENDS_AT_ONCE) {
      const row = await rows
        .findOneAndUpdate(due, lease, { sort: { priority: 1, dueAt: 1 }, returnDocument: 'after' })
        .lean();
      if (!row) break;
      claimed.push(row);
    }
    return claimed;
  }

  async function deliver(row: OutboxRow): Promise<SendFailure | undefined> {
    const { _id, attempts, giveUpAt, encrypted = '' } = row;
    const stillOurs = { _id, attempts };
    // A late link is useless. Anything else gets one more try, however long Hunch was down.
    if (row.priority === PRIORITIES.link && now() >= giveUpAt) {
      await rows.updateOne(stillOurs, finish('failed', now()));
      log.warn({ reason: row.failure }, 'A link could not be sent in time');
      return undefined;
    }

    const message = JSON.parse(cipher.decrypt(_id, encrypted)) as Message;
    const failure = await server.send(_id, message);
    const facts = { ...failure, subject: message.subject, attempts };
    if (!failure) {
      await rows.updateOne({ _id }, finish('sent', now()));
    } else if (failure.blame === 'address' || now() >= giveUpAt) {
      await rows.updateOne(stillOurs, finish('failed', now()));
      log.warn(facts, 'An e-mail could not be sent, and was given up');
    } else {
      const { firstFailedAt = now() } = row;
      const retry = { status: 'queued', dueAt: now() + retryDelay(row), firstFailedAt };
      await rows.updateOne(stillOurs, { ...retry, failure: failure.reason });
      if (attempts === 1) log.warn(facts, 'An e-mail could not be sent, and will be retried');
    }
    return failure;
  }

  return {
    name: MAIL_JOB,
    everyMs: 1_000,
    async run(stopping) {
      while (!stopping.aborted) {
        // A few at a time, so that a new link never waits for more than these.
        const failures = await Promise.all((await claimDue()).map(deliver));
        // Nothing was due, or the server is down and need not hear of the rest.
        if (failures.every((failure) => failure?.blame === 'server')) return;
      }
    },
  };
}
