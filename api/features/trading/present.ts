import type { Order, Quote } from '../../engine/index.ts';
import {
  describeOutcome,
  outcomeIdOf,
  type MarketRow,
  type TradeRow,
} from '../../exchange/index.ts';
import type { Depth, Level } from '../../shared/markets/pricing.ts';
import { averagePrice, toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { LevelView, OrderView, QuoteView, TradeView } from '../../shared/views.ts';

function presentSideEffects({
  redeemed,
  cancelledOrders,
}: Order | Quote): Pick<OrderView, 'redeemed' | 'cancelledOrders'> {
  return {
    ...(redeemed ? { redeemed: toDecimal(redeemed) } : {}),
    ...(cancelledOrders ? { cancelledOrders } : {}),
  };
}

export function presentOrder(order: Order, market: MarketRow): OrderView {
  const outcome = describeOutcome(market, order.outcome);
  return {
    id: order.id,
    marketId: market._id,
    marketTitle: market.title,
    outcomeId: outcome.id,
    outcomeName: outcome.name,
    side: order.side,
    position: order.position,
    limitPrice: order.limitPrice === null ? null : toDecimal(order.limitPrice),
    timeInForce: order.timeInForce,
    expiresAt: order.expiresAt === null ? null : toIso(order.expiresAt),
    status: order.status,
    cancelReason: order.cancelReason,
    filledShares: toDecimal(order.filledShares),
    filledAmount: toDecimal(order.filledAmount),
    fee: toDecimal(order.fee ?? 0n),
    averagePrice: toDecimal(averagePrice(order.filledAmount, order.filledShares)),
    remainingShares: toDecimal(order.remaining),
    ...(order.amendments ? { amendments: order.amendments } : {}),
    ...presentSideEffects(order),
    createdAt: toIso(order.createdAt),
  };
}

/** The answer that format 2 stored for an order has no fee, as there were none. */
export function fromReceipt(order: Omit<OrderView, 'fee'> & Partial<OrderView>): OrderView {
  return { ...order, fee: order.fee ?? '0' };
}

export function presentQuote(quote: Quote): QuoteView {
  return {
    shares: toDecimal(quote.shares),
    amount: toDecimal(quote.amount),
    fee: toDecimal(quote.fee),
    averagePrice: toDecimal(averagePrice(quote.amount, quote.shares)),
    priceBefore: toDecimal(quote.priceBefore),
    priceAfter: toDecimal(quote.priceAfter),
    restingShares: toDecimal(quote.restingShares),
    reserved: toDecimal(quote.reservedCash),
    ...presentSideEffects(quote),
    ...(quote.redeemedLater > 0n && { redeemedLater: toDecimal(quote.redeemedLater) }),
  };
}

export function presentTrade(trade: TradeRow): TradeView {
  return {
    id: trade._id,
    outcomeId: outcomeIdOf(trade.marketId, trade.outcome),
    position: trade.position,
    side: trade.side,
    shares: toDecimal(trade.shares),
    price: toDecimal(averagePrice(trade.amount, trade.shares)),
    amount: toDecimal(trade.amount),
    createdAt: toIso(trade.createdAt),
  };
}

export function presentLevel({ price, shares }: Level): LevelView {
  return { price: toDecimal(price), shares: toDecimal(shares) };
}

export function presentDepth({ bids, asks }: Depth): { bids: LevelView[]; asks: LevelView[] } {
  return { bids: bids.map(presentLevel), asks: asks.map(presentLevel) };
}
