import type { Connection } from 'mongoose';
import { inSnapshot } from '../reads.ts';
import { auditBalances, auditMarkets, auditStatements } from './books.ts';
import { checking, firstOf } from './findings.ts';
import { replayJournal } from './journal.ts';
import { auditTables } from './tables.ts';

export { checking } from './findings.ts';
export { hashOfBatch } from './journal.ts';

/**
 * A sentence for each thing that is wrong, causes before their effects: batches, balances, rows.
 * It is all as of one moment, so trading can go on meanwhile.
 */
export function auditLedger(db: Connection): Promise<string[]> {
  return inSnapshot(db, async (session) => {
    const tables = await auditTables(db, session);
    const { balances, problems } = await replayJournal(db, session, tables.follow);
    const books = (what: string, audit: typeof auditBalances): Promise<string[]> =>
      checking(what, () => audit(db, balances, session).then(firstOf));
    return [
      ...problems,
      ...(await books('The balances', auditBalances)),
      ...(await tables.finish()),
      ...(await books('The markets', auditMarkets)),
      ...(await books('The statements', auditStatements)),
    ];
  });
}
