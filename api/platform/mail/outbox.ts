import type { MailDelivery } from '../../shared/accounts/account-safety.ts';
import { DAY } from '../../shared/time.ts';
import { STANDARD_LOOK } from '../../shared/venue/look.ts';
import type { Job } from '../async/jobs.ts';
import { listeningOrigin } from '../config/listening-origin.ts';
import type { Settings } from '../config/settings.ts';
import { duplicatedField } from '../db/database.ts';
import { insertIfRoom } from '../db/quota.ts';
import { newId } from '../ids.ts';
import { readVenueName } from '../venue/index.ts';
import { deliveryJob, finish, type DeliveryDeps } from './delivery.ts';
import { mailDeliveryOf, mailServerOf, type Message } from './smtp.ts';
import { outboxRows, PRIORITIES, type OutboxRow } from './table.ts';

/** Long enough for an outage that begins on a Friday night. */
const GIVE_UP_AFTER_MS = 3 * DAY;

export interface Email extends Omit<Message, 'venueName' | 'unsubscribeUrl'> {
  /** A page of the app, such as `/settings`. Its full address ends the e-mail. */
  path?: string;
  /** Where the reader can end such e-mails. It goes in a header, and on the last line. */
  unsubscribePath?: string;
  /** `bulk` unless given. With no mail server, practice mode prints a `link`. */
  priority?: keyof typeof PRIORITIES;
  /** An e-mail with the id of one that waits, or that ended within a day, is not sent again. */
  id?: string;
  /** Groups e-mails, for `dailyLimit` and `cancelUnsent`. */
  topic?: string;
  /** It is dropped if its topic has had so many in 24 hours, not counting those that failed. */
  dailyLimit?: number;
  giveUpAt?: number;
}

export interface MailOutage {
  since: number;
  /** What the mail server said. */
  reason: string;
}

export interface Outbox {
  delivery: MailDelivery;
  /** Resolves once it is stored. Any running Hunch then sends it. */
  post: (email: Email) => Promise<void>;
  /** Gives up the topic's e-mails that wait for a retry. Answers with the ids of all its failed. */
  cancelUnsent: (topic: string) => Promise<string[]>;
  /** Undefined unless an e-mail waits for a retry and none has been sent since it first failed. */
  outage: () => Promise<MailOutage | undefined>;
  /** Without `HUNCH_PUBLIC_URL`, links lead to where the server listens. */
  listeningAt: (url: string) => void;
  jobs: Job[];
}

export function openOutbox(
  settings: Settings,
  deps: DeliveryDeps,
  print?: (line: string) => void,
): Outbox {
  const { db, now, cipher } = deps;
  const rows = outboxRows(db);
  const server = mailServerOf(settings);
  const delivery = mailDeliveryOf(settings);
  // Never a request's Host header, with which a stranger could have a token sent to their own site.
  let origin = settings.publicUrl ?? listeningOrigin(settings.host, settings.port);

  async function store(email: Email, message: Message): Promise<void> {
    const { id: _id = newId(), priority = 'bulk', topic, dailyLimit: most } = email;
    const name = await readVenueName(db);
    const venueName = name === STANDARD_LOOK.name ? undefined : name;
    const createdAt = now();
    const row: OutboxRow = {
      _id,
      status: 'queued',
      priority: PRIORITIES[priority],
      topic,
      encrypted: cipher.encrypt(_id, JSON.stringify({ ...message, venueName })),
      createdAt,
      dueAt: createdAt,
      attempts: 0,
      giveUpAt: email.giveUpAt ?? createdAt + GIVE_UP_AFTER_MS,
    };
    const counted = {
      topic,
      createdAt: { $gt: createdAt - DAY },
      status: { $ne: 'failed' },
    } as const;
    try {
      if (topic === undefined || most === undefined) await rows.create(row);
      else await insertIfRoom(rows, row, { owner: topic, counted, most });
    } catch (error) {
      if (!duplicatedField(error)) throw error;
    }
  }

  async function outage(): Promise<MailOutage | undefined> {
    if (!server) return undefined;
    const lastSent = await rows
      .findOne({ sentAt: { $gt: 0 } }, 'sentAt')
      .sort('-sentAt')
      .lean();
    const failing = { firstFailedAt: { $gt: lastSent?.sentAt ?? 0 } };
    const waiting = await rows
      .findOne({ ...failing, dueAt: { $exists: true } }, 'failure')
      .sort('-firstFailedAt')
      .lean();
    if (!waiting) return undefined;
    const first = await rows.findOne(failing, 'firstFailedAt').sort('firstFailedAt').lean();
    return { since: first?.firstFailedAt ?? now(), reason: waiting.failure ?? '' };
  }

  return {
    delivery,
    outage,
    jobs: server ? [deliveryJob(deps, server)] : [],
    async post(email) {
      const { to, subject, text, path, unsubscribePath, priority } = email;
      const link = path === undefined ? undefined : origin + path;
      const unsubscribeUrl = unsubscribePath && origin + unsubscribePath;
      const parts = [text, link, unsubscribeUrl && `Unsubscribe: ${unsubscribeUrl}`];
      const message = { to, subject, text: parts.filter(Boolean).join('\n\n'), unsubscribeUrl };
      if (server) await store(email, message);
      else if (delivery === 'printed' && priority === 'link') {
        print?.(`Mail for ${to}: ${subject}\n  ${link ?? text}`);
      }
    },
    async cancelUnsent(topic) {
      const retrying = { topic, status: 'queued', attempts: { $gt: 0 } } as const;
      await rows.updateMany(retrying, finish('failed', now()));
      return rows.distinct('_id', { topic, status: 'failed' });
    },
    listeningAt(url) {
      origin = settings.publicUrl ?? url;
    },
  };
}
