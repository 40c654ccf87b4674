import { newId } from '../../platform/ids.ts';
import { DAY } from '../../shared/durations.ts';
import type { Deps } from '../deps.ts';
import { notify } from '../notices/index.ts';
import { users } from './models.ts';

/** Anyone can sign up with a stranger's address, and must not be able to flood it. */
export const MAX_DAILY_ALERTS_UNVERIFIED = 20;

const IF_NOT_YOU = 'If this was not you, reset your password and check your wallets and sessions:';

export interface Alert {
  /** Names the event, if it may be told twice. */
  key?: string;
  title: string;
  body: string;
  /** Where the owner can see to it. */
  path?: string;
}

async function mayMailUnverified({ db, now }: Deps, _id: string): Promise<boolean> {
  const day = Math.floor(now() / DAY);
  await users(db).updateOne({ _id, 'alerts.day': { $ne: day } }, { alerts: { day, mailed: 0 } });
  const { matchedCount } = await users(db).updateOne(
    { _id, 'alerts.mailed': { $lt: MAX_DAILY_ALERTS_UNVERIFIED } },
    { $inc: { 'alerts.mailed': 1 } },
  );
  return matchedCount === 1;
}

/** Tells the owner, by mail and in the app. It never throws, as the thing has already happened. */
export async function alertOwner(deps: Deps, accountId: string, alert: Alert): Promise<void> {
  const { db, mail, log } = deps;
  const { key = newId(), title, body, path = '/settings/security' } = alert;
  try {
    const user = mail.delivery === 'smtp' && (await users(db).findById(accountId).lean());
    if (user && (user.emailVerified || (await mayMailUnverified(deps, accountId)))) {
      mail.post({ to: user.email, subject: title, text: `${body}\n\n${IF_NOT_YOU}`, path });
    }
    await notify(deps, { accountId, kind: 'security', key, title, body, path });
  } catch (error) {
    log.warn({ err: error, accountId, title }, 'An account could not be alerted');
  }
}

export async function alertOperators(deps: Deps, alert: Required<Alert>): Promise<void> {
  const operators = await users(deps.db).find({ role: 'operator' }, { email: 1 }).lean();
  const { title: subject, body: text, path } = alert;
  await notify(
    deps,
    operators.map(({ _id }) => ({ accountId: _id, kind: 'operator', ...alert })),
  );
  for (const { email } of operators) deps.mail.post({ to: email, subject, text, path });
}

/** Such as `2027-01-05 17:00 UTC`: a letter does not know its reader's time zone. */
export function inUtc(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}
