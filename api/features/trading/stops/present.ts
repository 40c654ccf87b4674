import { placeOf, type MarketRow } from '../../../exchange/index.ts';
import { averagePrice, toDecimal } from '../../../shared/money.ts';
import { toIso } from '../../../shared/time.ts';
import type { StopView } from '../../../shared/views.ts';
import type { StopRow } from './tables.ts';

export function presentStop(stop: StopRow, market: MarketRow): StopView {
  return {
    id: stop.id,
    ...placeOf(market, stop.outcome),
    positionId: stop.holdingId,
    position: stop.position,
    kind: stop.kind,
    triggerPrice: toDecimal(stop.triggerPrice),
    worstPrice: toDecimal(stop.worstPrice),
    shares: toDecimal(stop.shares),
    status: stop.status,
    cancelReason: stop.cancelReason,
    orderId: stop.orderId,
    filledShares: toDecimal(stop.filledShares),
    filledAmount: toDecimal(stop.filledAmount),
    averagePrice: toDecimal(averagePrice(stop.filledAmount, stop.filledShares)),
    createdAt: toIso(stop.createdAt),
    endedAt: stop.endedAt === null ? null : toIso(stop.endedAt),
  };
}
