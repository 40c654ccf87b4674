import type { ClientSession, Connection } from 'mongoose';
import { checkMarket, feesHeld } from '../engine/index.ts';
import { disagreements, ofKind, type Totals } from '../ledger/index.ts';
import type { Micros } from '../shared/money.ts';
import { toLoadedMarket } from './loaded-market.ts';
import { holdings, markets, orders } from './tables.ts';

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
      const { state } = toLoadedMarket({ row, orders: open }, held);
      problems.push(...checkMarket(state));
      collateral.set(`market:${marketId}`, row.collateral + feesHeld(state.core));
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
    ...disagreements(ofKind('market', posted), collateral, 'its collateral'),
    ...disagreements(ofKind('reserved', posted), reserved, 'its open orders'),
  ];
}
