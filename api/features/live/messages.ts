import { prices } from '../../engine/index.ts';
import type { LoadedMarket, MarketUpdate, TradeRow, TransactionRow } from '../../ledger/index.ts';
import type * as live from '../../shared/live.ts';
import { averagePrice, toDecimal, type Micros } from '../../shared/money.ts';
import { outcomeIdOf, toIso } from '../markets/index.ts';
import { presentLevel, presentTrade, restingOrders } from '../trading/index.ts';

function odds(marketId: string, all: Micros[]): live.OddsUpdate['outcomes'] {
  return all.map((price, outcome) => ({
    id: outcomeIdOf(marketId, outcome),
    probability: toDecimal(price),
  }));
}

export function oddsUpdate(update: MarketUpdate): live.OddsUpdate {
  const { marketId, seq } = update;
  const outcomes = odds(marketId, update.prices);
  return { type: 'odds_update', marketId, seq, volume: toDecimal(update.volume), outcomes };
}

export function bookSnapshot(market: LoadedMarket): live.BookSnapshot {
  const { _id: marketId, seq, outcomeNames } = market.row;
  const books = outcomeNames.map((_, outcome) => restingOrders(market, outcome));
  const outcomes = odds(marketId, prices(market.state.core));
  return { type: 'book_snapshot', marketId, seq, books, outcomes };
}

export function bookUpdate(update: MarketUpdate): live.BookUpdate {
  const { marketId, seq } = update;
  const changes = update.levels.map((level) => ({
    outcomeId: outcomeIdOf(marketId, level.outcome),
    side: level.side,
    ...presentLevel(level),
  }));
  return { type: 'book_update', marketId, seq, changes, outcomes: odds(marketId, update.prices) };
}

export function trade(row: TradeRow): live.TradeMessage {
  return { type: 'trade', marketId: row.marketId, seq: row.seq, ...presentTrade(row) };
}

/** Nothing for a line of the statement that is not a fill. */
export function fill(row: TransactionRow): live.PrivateMessage | undefined {
  const { type: side, marketId, order, shares, amount } = row;
  if ((side !== 'buy' && side !== 'sell') || !marketId || !order || !shares) return undefined;
  return {
    type: 'fill',
    id: row._id,
    orderId: order.id,
    marketId,
    outcomeId: outcomeIdOf(marketId, order.outcome),
    side,
    position: order.position,
    shares: toDecimal(shares),
    amount: toDecimal(amount),
    price: toDecimal(averagePrice(amount, shares)),
    createdAt: toIso(row.createdAt),
  };
}
