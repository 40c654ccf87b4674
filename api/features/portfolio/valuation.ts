import { quoteOrder } from '../../engine/index.ts';
import type { HoldingRow, Ledger, MarketRow } from '../../ledger/index.ts';
import { isRefusal } from '../../shared/errors.ts';
import { at } from '../../shared/invariant.ts';
import { valueAt, type Micros } from '../../shared/money.ts';
import { priceOf } from '../../shared/pricing.ts';

type Held = Pick<HoldingRow, 'outcome' | 'position' | 'shares'>;

const SELL_ALL = {
  side: 'sell',
  size: { all: true },
  limitPrice: null,
  worstAveragePrice: null,
  timeInForce: 'ioc',
  expiresAt: null,
} as const;

export function valueOf({ outcome, position, shares }: Held, prices: Micros[]): Micros {
  return valueAt(shares, priceOf(position, at(prices, outcome)));
}

/** A resolved market's shares are worth their payout while they wait for it. */
export function currentPrices(market: MarketRow): Micros[] {
  return market.payouts ?? market.prices;
}

export function realizedPnlOf({ returned, spent, cost }: HoldingRow): Micros {
  return returned - (spent - cost);
}

/** What selling each holding whole would bring, by holding id. One that cannot be sold has none. */
export async function exitValues(ledger: Ledger, rows: HoldingRow[]): Promise<Map<string, Micros>> {
  const held = rows.filter((row) => row.status === 'active');
  if (held.length === 0) return new Map();
  return ledger.read({
    needs: { markets: held.map((row) => row.marketId) },
    look(view) {
      const values = new Map<string, Micros>();
      for (const { _id, marketId, accountId, outcome, position } of held) {
        const market = view.market(marketId);
        const sale = { id: '', accountId, outcome, position, ...SELL_ALL };
        const quote = market && quoteOrder(market.state, sale, view.now);
        if (quote && !isRefusal(quote)) values.set(_id, quote.amount);
      }
      return values;
    },
  });
}
