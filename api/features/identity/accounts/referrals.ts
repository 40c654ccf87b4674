// Who brought whom is fixed at sign-up, so no account can refer itself and no ring can close.
import { randomBytes } from 'node:crypto';
import type { Connection } from 'mongoose';
import { REFERRAL_CODE } from '../../../shared/markets/rewards.ts';
import { users } from '../tables.ts';

/** Made when it is first asked for. It is random, so that a link tells nothing of its owner. */
export async function referralCodeOf(db: Connection, id: string): Promise<string> {
  for (;;) {
    const { referralCode } = await users(db).findById(id, 'referralCode').orFail().lean();
    if (referralCode) return referralCode;
    await users(db).updateOne(
      { _id: id, referralCode: { $exists: false } },
      { referralCode: randomBytes(6).toString('hex') },
    );
  }
}

/** A code that is nobody's must not stop a sign-up. */
export async function findReferrer(db: Connection, typed = ''): Promise<string | undefined> {
  const referralCode = typed.toLowerCase();
  if (!REFERRAL_CODE.test(referralCode)) return undefined;
  return (await users(db).exists({ referralCode }))?._id;
}

export function countReferred(db: Connection, referredBy: string): Promise<number> {
  return users(db).countDocuments({ referredBy }).exec();
}

/** By the id of each of these accounts that has one. */
export async function referrersOf(db: Connection, ids: string[]): Promise<Map<string, string>> {
  const rows = await users(db)
    .find({ _id: { $in: [...new Set(ids)] } }, 'referredBy')
    .lean();
  return new Map(rows.flatMap(({ _id, referredBy }) => (referredBy ? [[_id, referredBy]] : [])));
}
