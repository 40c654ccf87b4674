import {
  provisionsOf,
  type Exchange,
  type HoldingRow,
  type MarketReader,
  type MarketRow,
} from '../../exchange/index.ts';
import { isRefusal } from '../../shared/errors.ts';
import { at, invariant } from '../../shared/invariant.ts';
import { priceOf, worthAt } from '../../shared/markets/pricing.ts';
import { valueAt, type Micros } from '../../shared/money.ts';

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

export function poolSharesOf(market: MarketRow, accountId: string): Micros[] {
  const provision = provisionsOf(market).find(({ providerId }) => providerId === accountId);
  invariant(provision, 'whoever paid for liquidity has a provision');
  return provision.shares;
}

export function poolValueOf(market: MarketRow, accountId: string): Micros {
  return worthAt(poolSharesOf(market, accountId), currentPrices(market));
}

/** An account's part of a pool's gain, which is nothing unless it is a provider. */
export function providersPart(market: MarketRow, accountId: string, gain: Micros): Micros {
  const provision = provisionsOf(market).find(({ providerId }) => providerId === accountId);
  return provision ? (gain * provision.liquidityParameter) / market.liquidityParameter : 0n;
}

export function realizedPnlOf({ returned, spent, cost }: HoldingRow): Micros {
  return returned - (spent - cost);
}

/** What selling a holding whole would bring. Undefined if it cannot be sold. */
export function exitValueOf(
  { accountId, outcome, position }: HoldingRow,
  market: MarketReader,
): Micros | undefined {
  const quote = market.quote({ id: '', accountId, outcome, position, ...SELL_ALL });
  return isRefusal(quote) ? undefined : quote.amount;
}

/** The exit value of each active holding, by its id. */
export async function exitValues(
  ledger: Exchange,
  rows: HoldingRow[],
): Promise<Map<string, Micros | undefined>> {
  const held = rows.filter((row) => row.status === 'active');
  if (held.length === 0) return new Map();
  return ledger.read({
    needs: {
      markets: held.map((row) => row.marketId),
      holders: [...new Set(held.map((row) => row.accountId))],
    },
    look(view) {
      const values = held.map((row) => {
        const market = view.market(row.marketId);
        return [row._id, market && exitValueOf(row, market)] as const;
      });
      return new Map(values);
    },
  });
}
