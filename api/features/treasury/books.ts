// What the books say of the treasury as of a slot.
import type { ClientSession, Connection } from 'mongoose';
import { inSnapshot, readBalance, totalOf } from '../../ledger/index.ts';
import type { Micros } from '../../shared/money.ts';
import { coldWallets, internalTransfers } from '../custody/index.ts';
import { deposits } from '../deposits/index.ts';
import { unknownPayouts, withdrawals } from '../withdrawals/index.ts';
import { readWalletTotalsAt, type WalletTotals } from './wallets.ts';

/** In place of a slot, for all that has been recorded. */
export const LATEST = Number.MAX_SAFE_INTEGER;

/** A withdrawal or a transfer to the cold wallet that has been signed, and may have landed. */
export interface SignedPayout {
  _id: string;
  amount: Micros;
  toCold?: boolean;
}

export interface Books extends WalletTotals {
  /** What the treasury should hold. */
  held: Micros;
  /** What left it after an earlier slot. */
  paidOut: Micros;
  /** All the withdrawals that are not paid yet. */
  withdrawing: Micros;
  signed: SignedPayout[];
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

async function readSigned(db: Connection, session: ClientSession): Promise<SignedPayout[]> {
  const signed = { status: 'pending', attempts: { $gt: 0 } } as const;
  const wallets = await coldWallets.model(db).find({}, null, { session }).sort('_id').lean();
  return [
    ...(await withdrawals.model(db).find(signed, 'amount', { session }).lean()),
    ...wallets.flatMap(({ _id, sending }) =>
      sending ? { _id, amount: sending.amount, toCold: true } : [],
    ),
  ];
}

async function paidOutBetween(
  db: Connection,
  earlierSlot: number,
  slot: number,
  session: ClientSession,
): Promise<Micros> {
  if (earlierSlot >= slot) return 0n;
  const between = { slot: { $gt: earlierSlot, $lte: slot } };
  return (
    (await totalOf(db, withdrawals, between, session)) +
    (await totalOf(db, internalTransfers, between, session)) +
    (await totalOf(db, unknownPayouts, between, session, 'charged')) +
    (await totalOf(db, unknownPayouts, between, session, 'unsettled')) -
    (await totalOf(db, unknownPayouts, between, session, 'elsewhere'))
  );
}

export function readBooksAt(db: Connection, slot: number, earlierSlot: number): Promise<Books> {
  return inSnapshot(db, async (session) => {
    const inAllWallets =
      -(await readBalance(db, 'chain', session)) -
      (await movedAfter(db, slot, session)) -
      (await totalOf(db, unknownPayouts, { slot: { $lte: slot } }, session, 'unsettled'));
    const others = await readWalletTotalsAt(db, slot, session);
    return {
      ...others,
      held: inAllWallets - others.unswept - others.cold,
      paidOut: await paidOutBetween(db, earlierSlot, slot, session),
      withdrawing: await readBalance(db, 'withdrawing', session),
      signed: await readSigned(db, session),
    };
  });
}
