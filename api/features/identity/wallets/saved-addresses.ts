// Addresses that an account may withdraw to although it cannot sign for them.
import type { Connection } from 'mongoose';
import { duplicatedField } from '../../../platform/db/database.ts';
import { insertIfRoom } from '../../../platform/db/quota.ts';
import { HunchError } from '../../../shared/errors.ts';
import { inUtc } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { alertOwner } from '../alerts.ts';
import { savedAddresses, savedAddressId, type SavedAddressRow } from '../tables.ts';
import { HOLDS_JOB, WALLETS_PATH } from './wallets.ts';

const MAX_SAVED_ADDRESSES = 100;

export function listSavedAddresses(db: Connection, userId: string): Promise<SavedAddressRow[]> {
  return savedAddresses(db).find({ userId }).sort({ provenAt: 1 }).lean().exec();
}

export function findSavedAddress(
  db: Connection,
  userId: string,
  address: string,
): Promise<SavedAddressRow | null> {
  return savedAddresses(db).findById(savedAddressId(userId, address)).lean().exec();
}

/** False if another request has just saved it. */
async function insert({ db }: Deps, row: SavedAddressRow): Promise<boolean> {
  const { userId } = row;
  const quota = { owner: userId, counted: { userId }, most: MAX_SAVED_ADDRESSES };
  try {
    if (await insertIfRoom(savedAddresses(db), row, quota)) return true;
  } catch (error) {
    if (duplicatedField(error)) return false;
    throw error;
  }
  throw new HunchError('limit_reached', `An account can save ${MAX_SAVED_ADDRESSES} addresses.`);
}

/** It waits even before the first deposit, as nothing shows whose it is. A repeat only renames it. */
export async function saveAddress(
  deps: Deps,
  userId: string,
  { address, label }: Pick<SavedAddressRow, 'address' | 'label'>,
): Promise<void> {
  const _id = savedAddressId(userId, address);
  const { matchedCount } = await savedAddresses(deps.db).updateOne({ _id }, { label });
  if (matchedCount === 1) return;

  const now = deps.now();
  const waitMs = deps.settings.newWalletWaitSeconds * 1000;
  const payableAt = waitMs > 0 ? now + waitMs : undefined;
  const row = { _id, userId, address, label, provenAt: new Date(now), payableAt };
  if (!(await insert(deps, row))) return;
  // The label is left out, since a thief would choose it.
  await alertOwner(deps, userId, {
    title: 'A withdrawal address was added to your account',
    body: `${address} can receive your withdrawals${payableAt ? ` from ${inUtc(payableAt)}` : ''}.`,
    path: WALLETS_PATH,
  });
}

export async function removeSavedAddress(
  deps: Deps,
  userId: string,
  address: string,
): Promise<void> {
  const _id = savedAddressId(userId, address);
  if ((await savedAddresses(deps.db).deleteOne({ _id })).deletedCount === 0) return;
  deps.wake(HOLDS_JOB);
  await alertOwner(deps, userId, {
    title: 'A withdrawal address was removed from your account',
    body: `${address} is no longer one of your saved addresses.`,
    path: WALLETS_PATH,
  });
}
