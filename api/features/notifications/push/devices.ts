import { ECDH } from 'node:crypto';
import { sessionRows } from '../../../http/sessions.ts';
import { derivedId } from '../../../platform/ids.ts';
import { MAX_PUSH_DEVICES } from '../../../shared/accounts/notices.ts';
import { invalidField } from '../../../shared/errors.ts';
import type { Deps } from '../../deps.ts';
import { deviceRows, type DeviceRow } from '../tables.ts';
import { isPushService } from './services.ts';

type Subscription = Pick<DeviceRow, 'endpoint' | 'p256dh' | 'auth'>;

const PUBLIC_KEY_BYTES = 65;
const SECRET_BYTES = 16;

function isPublicKey(text: string): boolean {
  try {
    const bytes = Buffer.from(text, 'base64url');
    ECDH.convertKey(bytes, 'prime256v1');
    return bytes.length === PUBLIC_KEY_BYTES;
  } catch {
    return false;
  }
}

function check({ endpoint, p256dh, auth }: Subscription): void {
  if (!isPushService(endpoint)) {
    const services = 'the push services of Google, Mozilla, Microsoft and Apple';
    throw invalidField('endpoint', `This site pushes only by https, to ${services}.`);
  }
  if (!isPublicKey(p256dh)) {
    throw invalidField('p256dh', 'p256dh must be a P-256 public key in base64url');
  }
  if (Buffer.from(auth, 'base64url').length !== SECRET_BYTES) {
    throw invalidField('auth', `auth must be ${SECRET_BYTES} bytes in base64url`);
  }
}

/** The accounts' devices that are still signed in. The others are dropped on the way. */
export async function signedInDevices(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  accountIds: string[],
): Promise<DeviceRow[]> {
  const devices = await deviceRows(db)
    .find({ accountId: { $in: accountIds } })
    .lean();
  const sessions = await sessionRows(db).distinct('_id', {
    _id: { $in: devices.map(({ sessionId }) => sessionId) },
    expiresAt: { $gt: new Date(now()) },
  });
  const live = new Set(sessions);
  await dropDevices(
    db,
    devices.filter(({ sessionId }) => !live.has(sessionId)),
  );
  return devices.filter(({ sessionId }) => live.has(sessionId));
}

/** By session too, so that a device which has subscribed anew meanwhile stays. */
export async function dropDevices(db: Deps['db'], devices: DeviceRow[]): Promise<void> {
  if (devices.length === 0) return;
  await deviceRows(db).bulkWrite(
    devices.map(({ _id, sessionId }) => ({ deleteOne: { filter: { _id, sessionId } } })),
  );
}

/** Past the account's limit, the device that was renewed longest ago is dropped. */
export async function subscribe(
  { db, now }: Deps,
  owner: Pick<DeviceRow, 'accountId' | 'sessionId'>,
  subscription: Subscription,
): Promise<void> {
  check(subscription);
  const _id = derivedId('push', subscription.endpoint);
  const device = { ...subscription, ...owner, renewedAt: now() };
  await deviceRows(db).updateOne({ _id }, device, { upsert: true });

  const oldest = await deviceRows(db)
    .find({ accountId: owner.accountId })
    // By id too, so that calls made at once agree on which to drop.
    .sort({ renewedAt: -1, _id: 1 })
    .skip(MAX_PUSH_DEVICES)
    .lean();
  await dropDevices(db, oldest);
}
