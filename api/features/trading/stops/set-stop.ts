import type { Holding } from '../../../engine/index.ts';
import {
  findOutcome,
  holdingId,
  MARKET_NOT_FOUND,
  versionOf,
  versionRefusal,
  type ExchangeCommand,
  type MarketDraft,
} from '../../../exchange/index.ts';
import { byCallerId, rowKey } from '../../../ledger/index.ts';
import type { NewStop } from '../../../shared/endpoints/stops.ts';
import { isRefusal, refuse, type Refusal } from '../../../shared/errors.ts';
import { formatTickCents } from '../../../shared/format.ts';
import { defaultWorstPrice, MAX_OPEN_STOPS } from '../../../shared/markets/stops.ts';
import { toDecimal } from '../../../shared/money.ts';
import type { StopView } from '../../../shared/views.ts';
import { controlRows, tradingRefusal } from '../../controls/index.ts';
import { openCount } from './commands.ts';
import { presentStop } from './present.ts';
import { isPassed, priceFor, stopCounts, stopRowId, stops, type StopRow } from './tables.ts';

function refuseTerms(terms: NewStop, market: MarketDraft, holding: Holding): Refusal | undefined {
  const { kind, triggerPrice, shares = holding.shares } = terms;
  if (shares > holding.shares) {
    return refuse('insufficient_shares', `You hold only ${toDecimal(holding.shares)} shares.`);
  }
  const trigger = { ...holding, kind, triggerPrice };
  const current = market.prices();
  if (!isPassed(trigger, current)) return undefined;
  const price = formatTickCents(priceFor(trigger, current));
  const rule = kind === 'stop_loss' ? 'A stop-loss goes below' : 'A take-profit goes above';
  const message = `The price is already ${price}. ${rule} the price; to sell now, place a sale.`;
  return refuse('trigger_passed', message);
}

/** A halt does not refuse it: a stop moves no money until trading goes on. */
export function setStop(accountId: string, terms: NewStop): ExchangeCommand<StopView> {
  const { id, marketId, kind, triggerPrice } = terms;
  return {
    kind: 'set_stop',
    idempotency: byCallerId(accountId, id, terms),
    needs: {
      markets: [marketId],
      holders: [accountId],
      rows: [rowKey(stopCounts, accountId), ...controlRows(accountId)],
    },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market) return MARKET_NOT_FOUND;
      const outcome = findOutcome(market.row, terms.outcome);
      if (isRefusal(outcome)) return outcome;
      if (!market.isTrading()) return refuse('market_closed', 'This market no longer trades.');
      const barred = tradingRefusal(draft, accountId);
      if (barred?.refused === 'account_suspended') return barred;
      const holding = market.holding(accountId, outcome, terms.position);
      if (!holding) return refuse('insufficient_shares', 'You hold no shares of this position.');
      const refusal =
        versionRefusal(market.row, terms.marketVersion, draft.now) ??
        refuseTerms(terms, market, holding);
      if (refusal) return refusal;
      const open = openCount(draft, accountId);
      if (open >= MAX_OPEN_STOPS) {
        return refuse('limit_reached', `You can have ${MAX_OPEN_STOPS} stops. Cancel one first.`);
      }

      const shares = terms.shares ?? holding.shares;
      const { poolClosesAt, liquidityParameter } = market.row;
      const stop: StopRow = {
        _id: stopRowId(accountId, id),
        id,
        accountId,
        marketId,
        marketVersion: versionOf(market.row),
        holdingId: holdingId(marketId, holding),
        outcome: holding.outcome,
        position: holding.position,
        kind,
        triggerPrice,
        worstPrice:
          terms.worstPrice ??
          defaultWorstPrice(triggerPrice, shares, poolClosesAt ? null : liquidityParameter),
        shares,
        checked: { line: draft.nextId(), shares: holding.shares, bought: holding.bought },
        status: 'open',
        cancelReason: null,
        firing: null,
        orderId: null,
        filledShares: 0n,
        filledAmount: 0n,
        createdAt: draft.now,
        endedAt: null,
      };
      draft.insert(stops, stop);
      draft.update(stopCounts, accountId, { open: open + 1 });
      return presentStop(stop, market.row);
    },
  };
}
