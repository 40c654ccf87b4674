// E-mails the notices that ask for it. The addresses are identity's, so the job is too.
import type { Job } from '../../../platform/async/jobs.ts';
import { derivedId } from '../../../platform/ids.ts';
import type { Email } from '../../../platform/mail/index.ts';
import type { Deps } from '../../deps.ts';
import { takeUnmailed, type NoticeRow } from '../../notifications/index.ts';
import { users, type UserRow } from '../tables.ts';

/** Of each kind, so that a run of clarifications cannot crowd out a proposed result. */
export const MAX_DAILY_NOTICE_EMAILS = { verified: 50, unverified: 5 };

function emailOf(notice: NoticeRow, { email: to, emailVerified }: UserRow): Email {
  const { _id, accountId, kind, title, subject, body, path } = notice;
  // What a creator wrote stays out of the subject line, where it would pass for Hunch's own words.
  const text = subject === undefined ? body : `Market: "${subject}"\n\n${body}`;
  const email = { id: derivedId('notice', _id), to, subject: title, text, path };
  if (kind === 'operator') return { ...email, priority: 'operator' };
  const dailyLimit = MAX_DAILY_NOTICE_EMAILS[emailVerified ? 'verified' : 'unverified'];
  return { ...email, topic: `notices:${kind}:${accountId}`, dailyLimit };
}

export function noticeMailJob({ db, mail }: Deps): Job {
  async function post(notices: NoticeRow[]): Promise<void> {
    if (mail.delivery !== 'smtp') return;
    const found = await users(db)
      .find({
        _id: { $in: notices.map(({ accountId }) => accountId) },
        passwordHash: { $ne: null },
      })
      .lean<UserRow[]>();
    const owners = new Map(found.map((user) => [user._id, user]));
    for (const notice of notices) {
      const owner = owners.get(notice.accountId);
      if (owner) await mail.post(emailOf(notice, owner));
    }
  }

  return {
    name: 'mail-notices',
    everyMs: 2_000,
    async run(stopping) {
      for (let more = true; more && !stopping.aborted;) more = await takeUnmailed(db, post);
    },
  };
}
