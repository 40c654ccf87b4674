// Reads that go through every balance of one kind.
import type { ClientSession, Connection } from 'mongoose';
import type { LedgerAccount } from '../engine/index.ts';
import type { Micros } from '../shared/money.ts';
import { balances, type BalanceRow } from './money-tables.ts';

type Kind = 'cash' | 'reserved' | 'market';

const TRADERS_AT_A_TIME = 500;

/** The semicolon is the character after the colon. */
const ofKind = (kind: Kind, after = ''): object => ({
  _id: { $gt: `${kind}:${after}`, $lt: `${kind};` },
});

export async function totalBalance(
  db: Connection,
  kind: Kind,
  session: ClientSession,
): Promise<Micros> {
  const [found] = await balances(db)
    .aggregate<{ total: Micros }>()
    .match(ofKind(kind))
    .group({ _id: null, total: { $sum: '$amount' } })
    .session(session);
  return found?.total ?? 0n;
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
