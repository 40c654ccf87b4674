// What the books say of the treasury as of a slot.
import type { ClientSession, Connection } from 'mongoose';
import { inSnapshot, readBalance, totalOf } from '../../ledger/index.ts';
import type { Micros } from '../../shared/money.ts';
import { deposits } from '../deposits/index.ts';
import { unknownPayouts, withdrawals, type WithdrawalRow } from '../withdrawals/index.ts';

export interface Books {
  /** What the treasury should hold. */
  held: Micros;
  /** What left it after an earlier slot. */
  paidOut: Micros;
  /** The pending withdrawals that have been signed. */
  signed: WithdrawalRow[];
}

/** What the ledger has counted, net, of slots after this one. */
export async function movedAfter(
  db: Connection,
  slot: number,
  session: ClientSession,
): Promise<Micros> {
  const later = { slot: { $gt: slot } };
  return (
    (await totalOf(db, deposits, later, session)) -
    (await totalOf(db, withdrawals, later, session)) -
    (await totalOf(db, unknownPayouts, later, session, 'charged'))
  );
}

export function readBooksAt(db: Connection, slot: number, earlierSlot: number): Promise<Books> {
  const between = { slot: { $gt: earlierSlot, $lte: slot } };
  return inSnapshot(db, async (session) => ({
    held:
      -(await readBalance(db, 'chain', session)) -
      (await movedAfter(db, slot, session)) -
      (await totalOf(db, unknownPayouts, { slot: { $lte: slot } }, session, 'unsettled')),
    paidOut:
      (await totalOf(db, withdrawals, between, session)) +
      (await totalOf(db, unknownPayouts, between, session, 'charged')) +
      (await totalOf(db, unknownPayouts, between, session, 'unsettled')),
    signed: await withdrawals
      .model(db)
      .find({ status: 'pending', attempts: { $gt: 0 } }, null, { session })
      .lean(),
  }));
}
