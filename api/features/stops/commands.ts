import { findHolding, isTrading, prices, type Holding } from '../../engine/index.ts';
import {
  byCallerId,
  holdingId,
  rowKey,
  type Command,
  type Draft,
  type MarketDraft,
  type RowKey,
} from '../../ledger/index.ts';
import type { NewStop } from '../../shared/endpoints/stops.ts';
import { isRefusal, refuse, type Refusal } from '../../shared/errors.ts';
import { formatTickCents } from '../../shared/format.ts';
import { invariant } from '../../shared/invariant.ts';
import { min, toDecimal, type Micros } from '../../shared/money.ts';
import { defaultWorstPrice, MAX_OPEN_STOPS } from '../../shared/stops.ts';
import type { StopView } from '../../shared/views.ts';
import { findOutcome, MARKET_NOT_FOUND } from '../markets/index.ts';
import { controlRows, tradingBar } from '../oversight/index.ts';
import { orderNeeds } from '../trading/index.ts';
import { presentStop } from './present.ts';
import {
  isPassed,
  priceFor,
  stopCounts,
  stopRowId,
  stops,
  type Checkpoint,
  type StopRow,
} from './tables.ts';

const openCount = (draft: Draft, accountId: string): number =>
  draft.get(stopCounts, accountId)?.open ?? 0;

const stillTrades = (market: MarketDraft, { now }: Draft): boolean =>
  market.row.status === 'active' && isTrading(market.state.core, now);

function refuseTerms(terms: NewStop, market: MarketDraft, holding: Holding): Refusal | undefined {
  const { kind, triggerPrice, shares = holding.shares } = terms;
  if (shares > holding.shares) {
    return refuse('insufficient_shares', `You hold only ${toDecimal(holding.shares)} shares.`);
  }
  const trigger = { ...holding, kind, triggerPrice };
  const current = prices(market.state.core);
  if (!isPassed(trigger, current)) return undefined;
  const price = formatTickCents(priceFor(trigger, current));
  const rule = kind === 'stop_loss' ? 'A stop-loss goes below' : 'A take-profit goes above';
  const message = `The price is already ${price}. ${rule} the price; to sell now, place a sale.`;
  return refuse('trigger_passed', message);
}

/** A halt does not refuse it: a stop moves no money until trading goes on. */
export function setStop(accountId: string, terms: NewStop): Command<StopView> {
  const { id, marketId, kind, triggerPrice } = terms;
  return {
    kind: 'set_stop',
    once: byCallerId(accountId, id, terms),
    needs: {
      markets: [marketId],
      rows: [rowKey(stopCounts, accountId), ...controlRows(accountId)],
    },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market) return MARKET_NOT_FOUND;
      const outcome = findOutcome(market.row, terms.outcome);
      if (isRefusal(outcome)) return outcome;
      if (!stillTrades(market, draft))
        return refuse('market_closed', 'This market no longer trades.');
      const barred = tradingBar(draft, accountId);
      if (barred?.refused === 'account_suspended') return barred;
      const holding = findHolding(market.state, accountId, outcome, terms.position);
      if (!holding) return refuse('insufficient_shares', 'You hold no shares of this position.');
      const refusal = refuseTerms(terms, market, holding);
      if (refusal) return refusal;
      const open = openCount(draft, accountId);
      if (open >= MAX_OPEN_STOPS) {
        return refuse('limit_reached', `You can have ${MAX_OPEN_STOPS} stops. Cancel one first.`);
      }

      const stop: StopRow = {
        _id: stopRowId(accountId, id),
        id,
        accountId,
        marketId,
        holdingId: holdingId(marketId, holding),
        outcome: holding.outcome,
        position: holding.position,
        kind,
        triggerPrice,
        worstPrice: terms.worstPrice ?? defaultWorstPrice(triggerPrice),
        shares: terms.shares ?? holding.shares,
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

/** A stop that is still open, on a holding and a market that are too. */
export interface Standing {
  draft: Draft;
  stop: StopRow;
  market: MarketDraft;
  holding: Holding;
}

type Step = (standing: Standing) => Partial<StopRow> | Refusal | undefined;

function advance(draft: Draft, stop: StopRow, step: Step): ReturnType<Step> {
  const market = draft.market(stop.marketId);
  if (!market || !stillTrades(market, draft)) {
    return { status: 'cancelled', cancelReason: 'market_closed' };
  }
  const holding = findHolding(market.state, stop.accountId, stop.outcome, stop.position);
  if (!holding || holdingId(stop.marketId, holding) !== stop.holdingId) {
    return { status: 'cancelled', cancelReason: 'position_closed' };
  }
  return step({ draft, stop, market, holding });
}

/**
 * Takes a step on a stop, or ends it if its market or its holding has ended. A stop that has ended
 * is left as it is, so any process may repeat any step. Answers with the stop as it then stands.
 */
export function onOpenStop(kind: string, seen: StopRow, step: Step): Command<StopRow> {
  const { _id: rowId, accountId, marketId } = seen;
  const needs = orderNeeds(accountId, marketId);
  const rows: RowKey[] = [...needs.rows, rowKey(stops, rowId), rowKey(stopCounts, accountId)];
  return {
    kind,
    needs: { ...needs, rows },
    decide(draft) {
      const stop = draft.get(stops, rowId);
      invariant(stop, 'stops are never deleted');
      const change = stop.status === 'open' ? advance(draft, stop, step) : undefined;
      if (!change) return stop;
      if (isRefusal(change)) return change;

      const { _id, ...fields } = { ...stop, ...change };
      if (fields.status !== 'open') {
        fields.endedAt = draft.now;
        draft.update(stopCounts, accountId, { open: openCount(draft, accountId) - 1 });
      }
      draft.update(stops, _id, fields);
      return { _id, ...fields };
    },
  };
}

export function cancelStop(seen: StopRow): Command<StopRow> {
  return onOpenStop('cancel_stop', seen, () => ({
    status: 'cancelled',
    cancelReason: 'requested',
  }));
}

export function endLapsedStop(seen: StopRow): Command<StopRow> {
  return onOpenStop('end_stop', seen, () => undefined);
}

/** `lowest` is the least that the holding had between the stop's checkpoint and the new one. */
export function shrinkStop(seen: StopRow, lowest: Micros, checked: Checkpoint): Command<StopRow> {
  return onOpenStop('shrink_stop', seen, ({ stop }) =>
    checked.line > stop.checked.line ? { shares: min(stop.shares, lowest), checked } : undefined,
  );
}
