// Reads that go through every balance.
import type { ClientSession, Connection } from 'mongoose';
import {
  kindOfAccount,
  type AccountKind,
  type LedgerAccount,
} from '../shared/custody/ledger-accounts.ts';
import type { Micros } from '../shared/money.ts';
import { balances, type BalanceRow } from './money-tables.ts';

const TRADERS_AT_A_TIME = 500;

/** The semicolon is the character after the colon. */
const ofKind = (kind: AccountKind, after: string): object => ({
  _id: { $gt: `${kind}:${after}`, $lt: `${kind};` },
});

/** Adds up every balance, and throws on one of an unknown kind. A kind with none is left out. */
export async function totalsByKind(
  db: Connection,
  session: ClientSession,
): Promise<Map<AccountKind, Micros>> {
  const groups = await balances(db)
    .aggregate<{ sample: string; total: Micros }>()
    .group({
      _id: { $first: { $split: ['$_id', ':'] } },
      sample: { $first: '$_id' },
      total: { $sum: '$amount' },
    })
    .hint({ _id: 1 })
    .session(session);
  return new Map(
    groups.map(({ sample, total }) => {
      const kind = kindOfAccount(sample);
      if (!kind) throw new Error(`${sample} is an unknown kind of account. Run hunch audit.`);
      return [kind, total];
    }),
  );
}

/** Each trader's cash and reserved cash together, by account id, some hundreds at a time. */
export async function* everyonesFunds(
  db: Connection,
  session: ClientSession,
): AsyncGenerator<Map<string, Micros>> {
  const idOf = (account: LedgerAccount): string => account.slice(account.indexOf(':') + 1);
  for (let after: string | undefined = ''; after !== undefined;) {
    const cash: BalanceRow[] = await balances(db)
      .find(ofKind('cash', after), null, { session })
      .sort('_id')
      .limit(TRADERS_AT_A_TIME)
      .lean();
    const funds = new Map(cash.map(({ _id, amount }) => [idOf(_id), amount]));
    const ids = [...funds.keys()];
    const reserved = await balances(db)
      .find({ _id: { $in: ids.map((id) => `reserved:${id}` as const) } }, null, { session })
      .lean();
    for (const { _id, amount } of reserved) {
      funds.set(idOf(_id), (funds.get(idOf(_id)) ?? 0n) + amount);
    }
    yield funds;
    after = ids.at(TRADERS_AT_A_TIME - 1);
  }
}

export function estimateBalanceCount(db: Connection): Promise<number> {
  return balances(db).estimatedDocumentCount().exec();
}
