import type { Connection } from 'mongoose';
import { sum, type Micros } from '../../shared/money.ts';
import { earnings } from './tables.ts';

export async function unpaidTo(db: Connection, accountId: string): Promise<Micros> {
  const rows = await earnings.model(db).find({ accountId }, 'earned paid').lean();
  return sum(rows.map(({ earned, paid }) => earned - paid));
}
