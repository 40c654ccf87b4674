import {
  findOutcome,
  MARKET_NOT_FOUND,
  outcomeIdOf,
  type ExchangeQuery,
  type MarketReader,
} from '../../exchange/index.ts';
import type { OrderTerms } from '../../shared/endpoints/orders.ts';
import { isRefusal } from '../../shared/errors.ts';
import { at } from '../../shared/invariant.ts';
import { poolDepth } from '../../shared/markets/pricing.ts';
import { ONE, TICK, toDecimal } from '../../shared/money.ts';
import type { BookView, QuoteView } from '../../shared/views.ts';
import { presentDepth, presentQuote } from './present.ts';
import { namingField, toRequest } from './request.ts';

/** Every level there can be, so that a program's copy of the book is whole. */
const ALL_LEVELS = Number(ONE / TICK);

/** A visitor's account id is empty. */
export function quote(accountId: string, terms: OrderTerms): ExchangeQuery<QuoteView> {
  return {
    needs: { markets: [terms.marketId], holders: [accountId] },
    look(view) {
      const market = view.market(terms.marketId);
      if (!market) return MARKET_NOT_FOUND;
      const request = toRequest(accountId, { id: '', ...terms }, market.row, view.now);
      if (isRefusal(request)) return request;
      const quoted = market.quote(request);
      return isRefusal(quoted) ? namingField(quoted, terms) : presentQuote(quoted);
    },
  };
}

export function restingOrders(
  market: MarketReader,
  outcome: number,
): Pick<BookView, 'outcomeId' | 'bids' | 'asks'> {
  const depth = presentDepth(market.depth(outcome, ALL_LEVELS));
  return { outcomeId: outcomeIdOf(market.row._id, outcome), ...depth };
}

export function book(
  marketId: string,
  outcomeIdOrName: string | undefined,
): ExchangeQuery<BookView> {
  return {
    needs: { markets: [marketId] },
    look(view) {
      const market = view.market(marketId);
      if (!market) return MARKET_NOT_FOUND;
      const { row } = market;
      const outcome = outcomeIdOrName === undefined ? 0 : findOutcome(row, outcomeIdOrName);
      if (isRefusal(outcome)) return outcome;

      const price = at(market.prices(), outcome);
      const depth =
        market.isTrading() && !market.isPoolClosed()
          ? poolDepth(price, row.liquidityParameter)
          : { bids: [], asks: [] };
      const pool = { price: toDecimal(price), ...presentDepth(depth) };
      return { seq: row.seq, ...restingOrders(market, outcome), pool };
    },
  };
}
