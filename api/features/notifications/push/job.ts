import type { AnyBulkWriteOperation } from 'mongoose';
import type { Job } from '../../../platform/async/jobs.ts';
import { newId } from '../../../platform/ids.ts';
import { INBOX_PATH, type PushMessage } from '../../../shared/accounts/notices.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { noticeRows, type DeviceRow, type NoticeRow } from '../tables.ts';
import { dropDevices, signedInDevices } from './devices.ts';
import type { PushServices } from './services.ts';

export const PUSH_JOB = 'push';

const NOTICES_AT_ONCE = 100;
/** A round holds its notices for this long. After a failure or a crash, that is the wait. */
const RETRY_MS = MINUTE;
const MAX_ATTEMPTS = 5;
/** More than this for one device in one round go as one push. */
const MAX_SEPARATE = 3;
/** A push holds 4 kB, and a screen shows far less. */
const MAX_CHARACTERS = 300;

const clip = (text: string): string => Array.from(text).slice(0, MAX_CHARACTERS).join('');

interface Push {
  notices: NoticeRow[];
  message: PushMessage;
}

function pushFor(notice: NoticeRow): Push {
  const { _id: tag, kind, title, subject, body, path } = notice;
  const lines = subject === undefined ? [body] : [body, subject];
  const message = { tag, title, body: lines.map(clip).join('\n'), path };
  return {
    notices: [notice],
    message: kind === 'digest' ? { ...message, isDigest: true } : message,
  };
}

/** A warning about the account always goes by itself. */
function pushesFor(notices: NoticeRow[]): Push[] {
  const ordinary = notices.filter(({ kind }) => kind !== 'security');
  if (ordinary.length <= MAX_SEPARATE) return notices.map(pushFor);
  const body = clip([...new Set(ordinary.map(({ title }) => title))].join(' · '));
  const tag = `${ordinary[0]?._id ?? ''}+`;
  const message = { tag, title: `${ordinary.length} new notices`, body, path: INBOX_PATH };
  const warnings = notices.filter(({ kind }) => kind === 'security');
  return [...warnings.map(pushFor), { notices: ordinary, message }];
}

export function pushJob(deps: Deps, services: PushServices): Job {
  const { db, now } = deps;

  /** No other process takes the same notices, unless this round outlasts its hold. */
  async function claimDue(): Promise<NoticeRow[]> {
    const due = { pushAt: { $lte: now() } };
    const found = await noticeRows(db)
      .find(due, '_id')
      .sort('pushAt')
      .limit(NOTICES_AT_ONCE)
      .lean();
    if (found.length === 0) return [];
    const _id = { $in: found.map((row) => row._id) };
    const pushRound = newId();
    const hold = { pushRound, pushAt: now() + RETRY_MS, $inc: { pushAttempts: 1 } };
    await noticeRows(db).updateMany({ _id, ...due }, hold);
    return noticeRows(db).find({ _id, pushRound }).sort('createdAt').lean();
  }

  async function pushRound(notices: NoticeRow[], stopping: AbortSignal): Promise<void> {
    const noticesOf = groupBy(notices, ({ accountId }) => accountId);
    const gone: DeviceRow[] = [];
    const unfinished = new Set<NoticeRow>();

    async function pushTo(device: DeviceRow, push: Push): Promise<void> {
      const delivery = await services.send(device, push.message, stopping);
      if (delivery === 'gone') gone.push(device);
      for (const notice of push.notices) {
        if (delivery === 'later') unfinished.add(notice);
        else (notice.pushedTo ??= []).push(device._id);
      }
    }

    const devices = await signedInDevices(deps, [...noticesOf.keys()]);
    await Promise.all(
      devices.flatMap((device) => {
        const news = (noticesOf.get(device.accountId) ?? []).filter(
          ({ read, pushedTo }) => !read && !pushedTo?.includes(device._id),
        );
        return pushesFor(news).map((push) => pushTo(device, push));
      }),
    );

    await dropDevices(db, gone);
    await noticeRows(db).bulkWrite(
      notices.map((notice): AnyBulkWriteOperation<NoticeRow> => {
        const { _id, pushAttempts = 0, pushedTo = [] } = notice;
        const update =
          unfinished.has(notice) && pushAttempts < MAX_ATTEMPTS
            ? { $set: { pushedTo }, $unset: { pushRound: 1 } }
            : { $unset: { pushAt: 1, pushRound: 1, pushAttempts: 1, pushedTo: 1 } };
        return { updateOne: { filter: { _id }, update } };
      }),
    );
  }

  return {
    name: PUSH_JOB,
    everyMs: 1_000,
    async run(stopping) {
      await services.vapid.encryptClearKey();
      while (!stopping.aborted) {
        const notices = await claimDue();
        if (notices.length === 0) return;
        await pushRound(notices, stopping);
      }
    },
  };
}
