import type { Connection } from 'mongoose';
import { inSnapshot } from '../reads.ts';
import { tableNames } from '../table.ts';
import { auditBalances, auditMarkets, auditStatements } from './books.ts';
import { replayJournal } from './journal.ts';
import { auditTable } from './tables.ts';

/** A sentence for each thing that is wrong, as of one moment, so trading can go on meanwhile. */
export function auditLedger(db: Connection): Promise<string[]> {
  return inSnapshot(db, async (session) => {
    const { balances, problems } = await replayJournal(db, session);
    const findings = [problems, await auditBalances(db, balances, session)];
    for (const table of tableNames()) findings.push(await auditTable(db, table, session));
    findings.push(await auditMarkets(db, balances, session));
    findings.push(await auditStatements(db, balances, session));
    return findings.flat();
  });
}
