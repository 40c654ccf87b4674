import type { Connection } from 'mongoose';
import { digestsAfter, inSnapshot, readBalance, totalsByKind } from '../../../ledger/index.ts';
import { toDecimal } from '../../../shared/money.ts';
import { HOUSE_CASH } from '../spending.ts';
import { countPosting } from './measures.ts';
import { cashChangeIn, combine, readAllTime, readPeriods, SPANS } from './periods.ts';
import type { Sums } from './tables.ts';

/** The host's accounts against the ledger's balances, as those stood at the last batch counted. */
export function auditBooks(db: Connection): Promise<string[]> {
  return inSnapshot(db, async (session) => {
    const allTime = await readAllTime(db, session);
    let cash = await readBalance(db, HOUSE_CASH, session);
    const inMarkets = (await totalsByKind(db, session)).get('market') ?? 0n;
    const uncounted: Sums = {};
    for await (const { postings } of digestsAfter(db, allTime.seq, session)) {
      for (const posting of postings) {
        countPosting(uncounted, posting);
        if (posting.to === HOUSE_CASH) cash -= posting.amount;
        if (posting.from === HOUSE_CASH) cash += posting.amount;
      }
    }
    const held = inMarkets - (uncounted.openInterest ?? 0n);

    const totals: [string, Sums][] = [['in all', allTime.sums]];
    for (const span of SPANS) {
      const rows = await readPeriods(db, span, { first: '' }, session);
      totals.push([`by ${span}`, combine(rows.values())]);
    }
    return totals.flatMap(([how, sums]) =>
      [
        { what: "the house's cash", counted: cashChangeIn(sums), expected: cash },
        { what: 'open interest', counted: sums.openInterest ?? 0n, expected: held },
      ]
        .filter(({ counted, expected }) => counted !== expected)
        .map(
          ({ what, counted, expected }) =>
            `The host's accounts, ${how}, put ${what} at ${toDecimal(counted)}, but the ledger has ${toDecimal(expected)}.`,
        ),
    );
  });
}
