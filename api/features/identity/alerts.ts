import { derivedId, newId } from '../../platform/ids.ts';
import type { Deps } from '../deps.ts';
import { notify } from '../notifications/index.ts';
import { users } from './tables.ts';

/** Anyone can sign up with a stranger's address, and must not be able to flood it. */
export const MAX_DAILY_ALERTS_UNVERIFIED = 20;

const IF_NOT_YOU = 'If this was not you, reset your password and check your wallets and sessions:';

export interface Alert {
  /** Names the event, if it may be told twice. */
  key?: string;
  title: string;
  body: string;
  /** In place of the account's own address. */
  to?: string;
  /** In place of the usual advice, which the e-mail ends with. */
  ifNotYou?: string;
  /** Where the owner can see to it. */
  path?: string;
}

type OperatorAlert = Required<Omit<Alert, 'to' | 'ifNotYou'>>;

/** A sentence to add to an alert, or nothing. */
export function noteOnPasskeys(removed = 0): string {
  if (removed === 0) return '';
  return removed === 1 ? ' 1 passkey was removed.' : ` ${removed} passkeys were removed.`;
}

/** Tells the owner, by e-mail and in the app. It is safe to repeat if the alert has a key. */
export async function queueOwnerAlert(deps: Deps, accountId: string, alert: Alert): Promise<void> {
  const { db, mail } = deps;
  const { key = newId(), title, body, path = '/settings/security' } = alert;
  const user = mail.delivery === 'smtp' && (await users(db).findById(accountId).lean());
  if (user && user.passwordHash !== null) {
    await mail.post({
      id: derivedId('alert', accountId, key),
      to: alert.to ?? user.email,
      subject: title,
      text: `${body}\n\n${alert.ifNotYou ?? IF_NOT_YOU}`,
      path,
      priority: 'alert',
      topic: `alerts:${accountId}`,
      dailyLimit: user.emailVerified ? undefined : MAX_DAILY_ALERTS_UNVERIFIED,
    });
  }
  await notify(deps, { accountId, kind: 'security', key, title, body, path });
}

/** For a request, which must not fail over the alert once the thing itself has happened. */
export function alertOwner(deps: Deps, accountId: string, alert: Alert): Promise<void> {
  return queueOwnerAlert(deps, accountId, alert).catch((error: unknown) => {
    deps.log.warn({ err: error, accountId, title: alert.title }, 'An account could not be alerted');
  });
}

/** Answers with their e-mail addresses. */
export async function notifyOperators(
  deps: Deps,
  alert: OperatorAlert & { email?: boolean },
): Promise<string[]> {
  const operators = await users(deps.db).find({ role: 'operator' }, { email: 1 }).lean();
  await notify(
    deps,
    operators.map(({ _id }) => ({ accountId: _id, kind: 'operator', ...alert })),
  );
  return operators.map(({ email }) => email);
}

/** A repeated key adds no notice. It sends a reminder, in place of an e-mail that is still failing. */
export async function alertOperators(deps: Deps, alert: OperatorAlert): Promise<void> {
  const { key, title: subject, body: text, path } = alert;
  for (const to of await notifyOperators(deps, alert)) {
    const topic = `operator:${derivedId(to, key)}`;
    await deps.mail.cancelUnsent(topic);
    await deps.mail.post({ to, subject, text, path, topic, priority: 'operator' });
  }
}
