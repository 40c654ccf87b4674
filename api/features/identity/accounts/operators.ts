import type { Connection } from 'mongoose';
import { users } from '../tables.ts';

/** False if no account has that address. */
export async function makeOperator(db: Connection, email: string): Promise<boolean> {
  const account = { email: email.trim().toLowerCase(), demo: false, closedAt: { $exists: false } };
  const { matchedCount } = await users(db).updateOne(account, { role: 'operator' });
  return matchedCount === 1;
}

export function countOperators(db: Connection): Promise<number> {
  return users(db).countDocuments({ role: 'operator' }).exec();
}

export async function hasVerifiedOperator(db: Connection): Promise<boolean> {
  return (await users(db).exists({ role: 'operator', emailVerified: true })) !== null;
}

/** Answers with how many operators are left, or with null if no operator has that address. */
export async function demoteOperator(db: Connection, email: string): Promise<number | null> {
  const operator = { email: email.trim().toLowerCase(), role: 'operator' } as const;
  const { matchedCount } = await users(db).updateOne(operator, { role: 'trader' });
  return matchedCount === 0 ? null : countOperators(db);
}

/** Answers with their e-mail addresses. */
export async function removeAllOperators(db: Connection): Promise<string[]> {
  const emails = await users(db).distinct('email', { role: 'operator' });
  await users(db).updateMany({ role: 'operator' }, { role: 'trader' });
  return emails;
}
