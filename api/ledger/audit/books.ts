import type { ClientSession, Connection } from 'mongoose';
import { checkMarket } from '../../engine/index.ts';
import { ACCOUNT_KINDS, kindOfAccount, type LedgerAccount } from '../../shared/ledger-accounts.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import { restore } from '../loaded-market.ts';
import { holdings, markets, orders } from '../market-tables.ts';
import { balances, transactions } from '../money-tables.ts';

type Totals = ReadonlyMap<string, Micros>;

const dollars = (amount: Micros): string => `$${toDecimal(amount)}`;

/** Names each account whose figure in `claimed` is not the one that its postings give. */
function disagreements(posted: Totals, claimed: Totals, source: string): string[] {
  return [...new Set([...posted.keys(), ...claimed.keys()])].flatMap((account) => {
    const [byPostings = 0n, byClaim = 0n] = [posted.get(account), claimed.get(account)];
    return byPostings === byClaim
      ? []
      : `${account} is ${dollars(byClaim)} by ${source}, but ${dollars(byPostings)} by its postings.`;
  });
}

function startingWith(prefix: string, totals: Totals): Totals {
  return new Map([...totals].filter(([account]) => account.startsWith(prefix)));
}

function faultsOf(account: string, amount: Micros): string[] {
  const kind = kindOfAccount(account);
  if (!kind) return [`${account} is a kind of account that Hunch does not know.`];
  const isOverdrawn = amount < 0n && !ACCOUNT_KINDS[kind].mayBeNegative;
  return isOverdrawn ? [`${account} is overdrawn by ${dollars(-amount)}.`] : [];
}

export async function auditBalances(
  db: Connection,
  posted: ReadonlyMap<LedgerAccount, Micros>,
  session: ClientSession,
): Promise<string[]> {
  const rows = await balances(db).find({}, null, { session }).lean();
  const stored = new Map(rows.map(({ _id, amount }) => [_id, amount]));
  const accounts = new Set([...posted.keys(), ...stored.keys()]);
  const faults = [...accounts].flatMap((account) => faultsOf(account, posted.get(account) ?? 0n));
  return [...disagreements(posted, stored, 'its stored balance'), ...faults];
}

/** Each market backs its shares, and holds and reserves the money that the postings say. */
export async function auditMarkets(
  db: Connection,
  posted: Totals,
  session: ClientSession,
): Promise<string[]> {
  const problems: string[] = [];
  const collateral = new Map<string, Micros>();
  const reserved = new Map<string, Micros>();

  for await (const row of markets.model(db).find({}, null, { session }).lean().cursor()) {
    const marketId = row._id;
    const held = await holdings
      .model(db)
      .find({ marketId, status: 'active' }, null, { session })
      .lean();
    const open = await orders
      .model(db)
      .find({ marketId, status: 'open' }, null, { session })
      .lean();
    try {
      const found = checkMarket(restore({ row, orders: open }, held).state);
      problems.push(...found.map((problem) => `Market ${marketId}: ${problem}`));
      collateral.set(`market:${marketId}`, row.collateral);
      for (const { accountId, reservedCash } of open) {
        const account = `reserved:${accountId}`;
        reserved.set(account, (reserved.get(account) ?? 0n) + reservedCash);
      }
    } catch (error) {
      problems.push(`Market ${marketId} cannot be loaded: ${String(error)}`);
    }
  }

  return [
    ...problems,
    ...disagreements(startingWith('market:', posted), collateral, 'its collateral'),
    ...disagreements(startingWith('reserved:', posted), reserved, 'its open orders'),
  ];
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
  return disagreements(startingWith('cash:', posted), stated, "its owner's statement");
}
