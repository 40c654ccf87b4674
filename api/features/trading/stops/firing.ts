import { createHash } from 'node:crypto';
import {
  orderRowId,
  orders,
  outcomeIdOf,
  transitions,
  type ExchangeCommand,
} from '../../../exchange/index.ts';
import { rowKey } from '../../../ledger/index.ts';
import { isRefusal, refuse } from '../../../shared/errors.ts';
import { fromDecimal, min, type Micros } from '../../../shared/money.ts';
import type { Time } from '../../../shared/time.ts';
import { tradingRefusal } from '../../controls/index.ts';
import { decideOrder } from '../commands.ts';
import { toRequest, type NewOrder } from '../request.ts';
import { onOpenStop, type OpenStop } from './commands.ts';
import { hasBegun, isPassed, versionSetFor, type StopRow } from './tables.ts';

/** What the record of prices shows, up to the last batch of the market that its reader has seen. */
export interface Evidence {
  /** When the trigger will have held for long enough. There was no break up to `seenAt`. */
  dueAt: Time;
  seenAt: Time;
  seenSeq: number;
}

const ASLEEP = refuse('market_closed', 'A stop sleeps while a result is proposed.');
const UNBACKED = refuse('not_fillable', 'No lasting offer bears the price out.');

/** Longer than any id that a caller can choose. */
const saleIdOf = ({ _id }: StopRow): string =>
  `stop-${createHash('sha256').update(_id).digest('hex')}`;

function saleOf(stop: StopRow, shares: Micros): NewOrder {
  return {
    id: saleIdOf(stop),
    marketId: stop.marketId,
    marketVersion: versionSetFor(stop),
    outcome: outcomeIdOf(stop.marketId, stop.outcome),
    position: stop.position,
    side: 'sell',
    shares,
    limitPrice: stop.worstPrice,
    timeInForce: 'ioc',
  };
}

/** How many of these shares buyers would take in one step. */
function sellable({ draft, stop, market }: OpenStop, shares: Micros): Micros {
  const request = toRequest(stop.accountId, saleOf(stop, shares), market.row, draft.now);
  const quote = isRefusal(request) ? request : market.quote(request);
  return isRefusal(quote) ? 0n : quote.shares;
}

/** Cancels the owner's resting sales, newest first, as far as buyers would take their shares. */
function freeShares(open: OpenStop, wanted: Micros): Micros {
  const { stop, market, holding } = open;
  const free = (): Micros => holding.shares - holding.reserved;
  if (free() >= wanted) return wanted;

  const needed = sellable(open, wanted);
  for (const order of market.restingSales(holding).reverse()) {
    if (free() >= needed) break;
    transitions.cancel(market, stop.accountId, order.id, 'sold_all');
  }
  return min(wanted, free());
}

/** A stop that meets the cap on fills stays open, with the shares that it has still to sell. */
function sell(open: OpenStop): Partial<StopRow> {
  const { draft, stop, holding } = open;
  const wanted = min(stop.shares, holding.shares);
  const sale = saleOf(stop, freeShares(open, wanted));
  const earlier = draft.get(orders, orderRowId(stop.accountId, sale.id)) ?? undefined;
  const order = decideOrder(draft, stop.accountId, sale, earlier);
  const shares = stop.filledShares + wanted;
  if (isRefusal(order)) return { shares, status: 'fired', firing: draft.nextId() };

  const filledShares = fromDecimal(order.filledShares);
  const sold = { orderId: order.id, filledShares, filledAmount: fromDecimal(order.filledAmount) };
  // Only one step's shares were freed, so a sale that filled whole may have more to come too.
  const goesOn =
    filledShares > stop.filledShares &&
    (order.cancelReason === 'fill_limit' ||
      (order.status === 'filled' && sellable(open, shares - filledShares) > 0n));
  if (goesOn) return { ...sold, shares: shares - filledShares };
  return { ...sold, shares, status: 'fired', firing: draft.nextId() };
}

/**
 * Holding a pool's price down costs money, but two accounts can put a book's anywhere for nothing.
 * So there a stop-loss believes a price only if as many shares as its own were for sale at it.
 */
function isBacked({ draft, stop, market, holding }: OpenStop, holdMs: number): boolean {
  if (stop.kind !== 'stop_loss' || !market.isPoolClosed() || hasBegun(stop)) return true;
  const offered = market.sharesOfferedSince(holding, stop.triggerPrice, draft.now - holdMs);
  return offered >= min(stop.shares, holding.shares);
}

/** Checks and sells in one decision, so that a stop fires once however many processes ask. */
export function fireStop(
  seen: StopRow,
  { dueAt, seenAt, seenSeq }: Evidence,
  holdMs: number,
): ExchangeCommand<StopRow> {
  const sale = rowKey(orders, orderRowId(seen.accountId, saleIdOf(seen)));
  return onOpenStop(
    'fire_stop',
    seen,
    (open) => {
      const { draft, stop, market } = open;
      if (!market.isTrading()) return ASLEEP;
      // The last price seen has stood until now only if no batch has followed it.
      const heldUntil = market.row.seq === seenSeq ? draft.now : seenAt;
      const hasHeld = heldUntil >= dueAt && isPassed(stop, market.prices());
      if (!hasHeld && !hasBegun(stop)) return undefined;
      if (!isBacked(open, holdMs)) return UNBACKED;
      const barred = tradingRefusal(draft, stop.accountId, market.row);
      return barred ?? sell(open);
    },
    [sale],
  );
}
