import type { ClientSession, Connection } from 'mongoose';
import {
  ACCOUNT_KINDS,
  kindOfAccount,
  type AccountKind,
} from '../../shared/custody/ledger-accounts.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import { balances, transactions } from '../money-tables.ts';

export type Totals = ReadonlyMap<string, Micros>;

/** Checks some rows against `posted`, which is every balance by its postings alone. */
export type BooksCheck = (
  db: Connection,
  posted: Totals,
  session: ClientSession,
) => Promise<string[]>;

const dollars = (amount: Micros): string => `$${toDecimal(amount)}`;

/** Names each account whose figure in `claimed` is not the one that its postings give. */
export function disagreements(posted: Totals, claimed: Totals, source: string): string[] {
  return [...new Set([...posted.keys(), ...claimed.keys()])].flatMap((account) => {
    const [byPostings = 0n, byClaim = 0n] = [posted.get(account), claimed.get(account)];
    return byPostings === byClaim
      ? []
      : `${account} is ${dollars(byClaim)} by ${source}, but ${dollars(byPostings)} by its postings.`;
  });
}

export function ofKind(kind: AccountKind, totals: Totals): Totals {
  return new Map([...totals].filter(([account]) => kindOfAccount(account) === kind));
}

function faultsOf(account: string, amount: Micros): string[] {
  const kind = kindOfAccount(account);
  if (!kind) return [`${account} is a kind of account that Hunch does not know.`];
  const isOverdrawn = amount < 0n && !ACCOUNT_KINDS[kind].mayBeNegative;
  return isOverdrawn ? [`${account} is overdrawn by ${dollars(-amount)}.`] : [];
}

export async function auditBalances(
  db: Connection,
  posted: Totals,
  session: ClientSession,
): Promise<string[]> {
  const rows = await balances(db).find({}, null, { session }).lean();
  const stored = new Map(rows.map(({ _id, amount }) => [_id, amount]));
  const accounts = new Set([...posted.keys(), ...stored.keys()]);
  const faults = [...accounts].flatMap((account) => faultsOf(account, posted.get(account) ?? 0n));
  return [...disagreements(posted, stored, 'its stored balance'), ...faults];
}

/** Each trader's statement adds up to their cash and reserved cash. */
export async function auditStatements(
  db: Connection,
  posted: Totals,
  session: ClientSession,
): Promise<string[]> {
  const lines = await transactions
    .model(db)
    .aggregate<{ _id: string; total: Micros }>([
      { $group: { _id: '$accountId', total: { $sum: { $toLong: '$cashChange' } } } },
    ])
    .session(session);
  const stated = new Map(
    lines.map(({ _id, total }) => [`cash:${_id}`, total - (posted.get(`reserved:${_id}`) ?? 0n)]),
  );
  return disagreements(ofKind('cash', posted), stated, "its owner's statement");
}
