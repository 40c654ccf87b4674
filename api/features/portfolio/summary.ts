import type { ClientSession, Connection } from 'mongoose';
import { holdings, inSnapshot, readFunds, type HoldingRow } from '../../ledger/index.ts';
import { sum, toDecimal, type Micros } from '../../shared/money.ts';
import type { PortfolioView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { marketsOf } from '../markets/index.ts';
import { currentPrices, exitValues, realizedPnlOf, valueOf } from './valuation.ts';

export function activeHoldings(
  db: Connection,
  accountId: string,
  session: ClientSession,
): Promise<HoldingRow[]> {
  return holdings.model(db).find({ accountId, status: 'active' }, null, { session }).lean().exec();
}

async function settledPnl(
  db: Connection,
  accountId: string,
  session: ClientSession,
): Promise<Micros> {
  const [settled] = await holdings
    .model(db)
    .aggregate<{ total: Micros }>([
      { $match: { accountId, status: 'settled' } },
      { $group: { _id: null, total: { $sum: { $subtract: ['$returned', '$spent'] } } } },
    ])
    .session(session);
  return settled?.total ?? 0n;
}

export function summarise({ db, ledger }: Deps, accountId: string): Promise<PortfolioView> {
  return inSnapshot(db, async (session) => {
    const { cash, reserved } = await readFunds(db, accountId, session);
    const held = await activeHoldings(db, accountId, session);
    const market = await marketsOf(db, held, session);
    const realized = (await settledPnl(db, accountId, session)) + sum(held.map(realizedPnlOf));
    const value = sum(held.map((row) => valueOf(row, currentPrices(market(row.marketId)))));
    const exits = await exitValues(ledger, held);
    return {
      cash: toDecimal(cash),
      reserved: toDecimal(reserved),
      positionsValue: toDecimal(value),
      exitValue: toDecimal(sum([...exits.values()])),
      realizedPnl: toDecimal(realized),
      unrealizedPnl: toDecimal(value - sum(held.map((row) => row.cost))),
    };
  });
}
