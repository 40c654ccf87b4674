import { isDeepStrictEqual } from 'node:util';
import { payOut, releaseOrders, resolveMarket, type Time } from '../../engine/index.ts';
import type { Command, MarketDraft } from '../../ledger/index.ts';
import { MARKET_NOT_FOUND } from '../markets/index.ts';
import type { Ruling } from './ruling.ts';

/** How many orders or holders one command handles, so that other markets are not kept waiting. */
export const CHUNK_SIZE = 250;

function doDueWork(market: MarketDraft, now: Time): void {
  const { status, closesAt, paidOut } = market.row;
  if (status !== 'resolved') {
    if (status === 'active' && closesAt <= now) market.set({ status: 'closed' });
    market.record(releaseOrders(market.state, now, CHUNK_SIZE));
  } else if (!paidOut) {
    const { effects, done } = payOut(market.state, now, CHUNK_SIZE);
    market.record(effects);
    market.set({ paidOut: done });
  }
}

/** Does the next chunk of whatever is due: closing, releasing orders or paying out. */
export function tendMarket(marketId: string): Command<null> {
  return {
    kind: 'tend_market',
    needs: { markets: [marketId] },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market) return MARKET_NOT_FOUND;
      doDueWork(market, draft.now);
      return null;
    },
  };
}

/** Makes a result final and pays the first chunk. The same result again changes nothing. */
export function resolve(marketId: string, decidedBy: string, ruling: Ruling): Command<null> {
  const { kind, evidence, payouts } = ruling;
  return {
    kind: 'resolve_market',
    needs: { markets: [marketId] },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market) return MARKET_NOT_FOUND;
      if (isDeepStrictEqual(market.state.core.payouts, payouts)) return null;
      const refusal = resolveMarket(market.state, payouts);
      if (refusal) return refusal;

      const resolution = { kind, evidence, decidedBy, resolvedAt: draft.now };
      market.set({ status: 'resolved', resolution });
      doDueWork(market, draft.now);
      return null;
    },
  };
}
