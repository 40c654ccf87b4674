import type { Connection } from 'mongoose';
import { users } from './models.ts';

/** Answers with how many operators are left, or with null if no operator has that address. */
export async function demoteOperator(db: Connection, email: string): Promise<number | null> {
  const operator = { email: email.trim().toLowerCase(), role: 'operator' } as const;
  const { matchedCount } = await users(db).updateOne(operator, { role: 'trader' });
  return matchedCount === 0 ? null : users(db).countDocuments({ role: 'operator' });
}
