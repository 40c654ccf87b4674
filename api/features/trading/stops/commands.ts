// The steps that a stop takes once it is set.
import type { Holding } from '../../../engine/index.ts';
import {
  holdingId,
  mayReopen,
  versionOf,
  type ExchangeCommand,
  type ExchangeDraft,
  type MarketDraft,
} from '../../../exchange/index.ts';
import { rowKey, type RowKey } from '../../../ledger/index.ts';
import { isRefusal, type Refusal } from '../../../shared/errors.ts';
import { invariant } from '../../../shared/invariant.ts';
import { isImposedOnStop, type StopCancelReason } from '../../../shared/markets/stops.ts';
import { min, type Micros } from '../../../shared/money.ts';
import { orderNeeds } from '../commands.ts';
import { stopCounts, stops, versionSetFor, type Checkpoint, type StopRow } from './tables.ts';

export const openCount = (draft: ExchangeDraft, accountId: string): number =>
  draft.get(stopCounts, accountId)?.open ?? 0;

/** A stop that is still open, on a holding that is too. Its market trades, or may again. */
export interface OpenStop {
  draft: ExchangeDraft;
  stop: StopRow;
  market: MarketDraft;
  holding: Holding;
}

type Step = (open: OpenStop) => Partial<StopRow> | Refusal | undefined;

function advance(draft: ExchangeDraft, stop: StopRow, step: Step): ReturnType<Step> {
  const market = draft.market(stop.marketId);
  if (!market || !(market.isTrading() || mayReopen(market.row, draft.now))) {
    return { status: 'cancelled', cancelReason: 'market_closed' };
  }
  const holding = market.holding(stop.accountId, stop.outcome, stop.position);
  if (!holding || holdingId(stop.marketId, holding) !== stop.holdingId) {
    return { status: 'cancelled', cancelReason: 'position_closed' };
  }
  if (versionSetFor(stop) !== versionOf(market.row)) {
    return { status: 'cancelled', cancelReason: 'market_changed' };
  }
  return step({ draft, stop, market, holding });
}

/**
 * Takes a step on a stop, or ends it if its market or its holding has ended. A stop that has ended
 * is left as it is, so any process may repeat any step. Answers with the stop as it then stands.
 */
export function onOpenStop(
  kind: string,
  seen: StopRow,
  step: Step,
  alsoReads: RowKey[] = [],
): ExchangeCommand<StopRow> {
  const { _id: rowId, accountId, marketId } = seen;
  const needs = orderNeeds(accountId, marketId);
  const rows: RowKey[] = [
    ...needs.rows,
    ...alsoReads,
    rowKey(stops, rowId),
    rowKey(stopCounts, accountId),
  ];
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
        if (isImposedOnStop(fields.cancelReason)) fields.firing = draft.nextId();
        draft.update(stopCounts, accountId, { open: openCount(draft, accountId) - 1 });
      }
      draft.update(stops, _id, fields);
      return { _id, ...fields };
    },
  };
}

export function cancelStop(
  seen: StopRow,
  cancelReason: StopCancelReason = 'requested',
): ExchangeCommand<StopRow> {
  return onOpenStop('cancel_stop', seen, () => ({
    status: 'cancelled',
    cancelReason,
  }));
}

export function endLapsedStop(seen: StopRow): ExchangeCommand<StopRow> {
  return onOpenStop('end_stop', seen, () => undefined);
}

/** `lowest` is the least that the holding had between the stop's checkpoint and the new one. */
export function shrinkStop(
  seen: StopRow,
  lowest: Micros,
  checked: Checkpoint,
): ExchangeCommand<StopRow> {
  return onOpenStop('shrink_stop', seen, ({ stop }) =>
    checked.line > stop.checked.line ? { shares: min(stop.shares, lowest), checked } : undefined,
  );
}
