import { createHash } from 'node:crypto';
import { outcomeIdOf, transitions, type ExchangeCommand } from '../../../exchange/index.ts';
import { isRefusal } from '../../../shared/errors.ts';
import { fromDecimal, min, type Micros } from '../../../shared/money.ts';
import type { Time } from '../../../shared/time.ts';
import { tradingRefusal } from '../../controls/index.ts';
import { decideOrder } from '../commands.ts';
import { toRequest, type NewOrder } from '../request.ts';
import { onOpenStop, type OpenStop } from './commands.ts';
import { isPassed, type StopRow } from './tables.ts';

/** What the record of prices shows, up to the last batch of the market that its reader has seen. */
export interface Evidence {
  /** When the trigger will have held for long enough. There was no break up to `seenAt`. */
  dueAt: Time;
  seenAt: Time;
  seenSeq: number;
}

function saleOf(stop: StopRow, shares: Micros): NewOrder {
  return {
    // Longer than any id that a caller can choose.
    id: `stop-${createHash('sha256').update(stop._id).digest('hex')}`,
    marketId: stop.marketId,
    outcome: outcomeIdOf(stop.marketId, stop.outcome),
    position: stop.position,
    side: 'sell',
    shares,
    limitPrice: stop.worstPrice,
    timeInForce: 'ioc',
  };
}

/** Cancels the owner's resting sales, newest first, as far as buyers would take their shares. */
function freeShares({ draft, stop, market, holding }: OpenStop, wanted: Micros): Micros {
  const free = (): Micros => holding.shares - holding.reserved;
  if (free() >= wanted) return wanted;

  const request = toRequest(stop.accountId, saleOf(stop, wanted), market.row, draft.now);
  const quote = isRefusal(request) ? request : market.quote(request);
  const sellable = isRefusal(quote) ? wanted : quote.shares;
  for (const order of market.restingSales(holding).reverse()) {
    if (free() >= sellable) break;
    transitions.cancel(market, stop.accountId, order.id, 'sold_all');
  }
  return min(wanted, free());
}

function sell(open: OpenStop, wanted: Micros): Partial<StopRow> {
  const { draft, stop } = open;
  // One order may meet only so many resting ones. Past that, part is better than nothing.
  for (let shares = freeShares(open, wanted); shares > 0n; shares /= 2n) {
    const order = decideOrder(draft, stop.accountId, saleOf(stop, shares));
    if (isRefusal(order)) continue;
    return {
      orderId: order.id,
      filledShares: fromDecimal(order.filledShares),
      filledAmount: fromDecimal(order.filledAmount),
    };
  }
  return {};
}

/** Checks and sells in one decision, so that a stop fires once however many processes ask. */
export function fireStop(
  seen: StopRow,
  { dueAt, seenAt, seenSeq }: Evidence,
): ExchangeCommand<StopRow> {
  return onOpenStop('fire_stop', seen, (open) => {
    const { draft, stop, market, holding } = open;
    // The last price seen has stood until now only if no batch has followed it.
    const heldUntil = market.row.seq === seenSeq ? draft.now : seenAt;
    if (heldUntil < dueAt || !isPassed(stop, market.prices())) return undefined;
    const barred = tradingRefusal(draft, stop.accountId, market.row);
    if (barred) return barred;

    const shares = min(stop.shares, holding.shares);
    return { shares, ...sell(open, shares), status: 'fired', firing: draft.nextId() };
  });
}
