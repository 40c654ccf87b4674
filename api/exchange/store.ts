import type { Connection } from 'mongoose';
import type { Holders, HoldingTotals } from '../engine/index.ts';
import { groupBy } from '../shared/group-by.ts';
import { breakers, type BreakerRow } from './breakers.ts';
import { toOrder, type StoredMarket } from './loaded-market.ts';
import { BY_HOLDER, holdings, markets, orders, type HoldingRow } from './tables.ts';
import { readHoldingTotals } from './voids.ts';

/** How the writer loads markets, so that a simulator can stand in for the database. */
export interface MarketStore {
  loadMarkets: (ids: string[]) => Promise<StoredMarket[]>;
  /** Those with shares, of the holders given for each market's id. */
  loadHoldings: (holders: Map<string, Holders>) => Promise<HoldingRow[]>;
  /** They cover every holding that the market has ever had. */
  loadHoldingTotals: (marketId: string) => Promise<HoldingTotals[]>;
  /** At least all that are not off. */
  loadBreakers: () => Promise<BreakerRow[]>;
}

export class MongoMarketStore implements MarketStore {
  constructor(private readonly db: Connection) {}

  async loadMarkets(ids: string[]): Promise<StoredMarket[]> {
    const marketId = { $in: ids };
    const [rows, open] = await Promise.all([
      markets.model(this.db).find({ _id: marketId }).lean(),
      orders.model(this.db).find({ marketId, status: 'open' }).lean(),
    ]);
    const ordersOf = groupBy(open, (order) => order.marketId);
    return rows.map((row) => ({ row, orders: (ordersOf.get(row._id) ?? []).map(toOrder) }));
  }

  loadBreakers(): Promise<BreakerRow[]> {
    return breakers
      .model(this.db)
      .find({ state: { $ne: 'off' } })
      .lean()
      .exec();
  }

  loadHoldingTotals(marketId: string): Promise<HoldingTotals[]> {
    return readHoldingTotals(this.db, marketId);
  }

  loadHoldings(holders: Map<string, Holders>): Promise<HoldingRow[]> {
    const $or = [...holders].map(([marketId, accountIds]) => ({
      marketId,
      status: 'active' as const,
      ...(accountIds !== 'everyone' && { accountId: { $in: accountIds } }),
    }));
    // The hint spares MongoDB a trial of plans for each market.
    return this.db
      .getClient()
      .db(this.db.name)
      .collection<HoldingRow>(holdings.name)
      .find({ $or }, { hint: BY_HOLDER })
      .toArray();
  }
}
