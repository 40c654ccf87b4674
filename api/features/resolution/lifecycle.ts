// A market's way from trading to paid: active, closed, proposed, maybe disputed, resolved. These
// steps run inside any command that has the market among its needs.
import { isDeepStrictEqual } from 'node:util';
import {
  knowsEveryHolder,
  payOut,
  releaseOrders,
  resolveMarket,
  type Time,
} from '../../engine/index.ts';
import { becomesFinalAt, type MarketDraft, type Ruling } from '../../exchange/index.ts';
import type { Draft } from '../../ledger/index.ts';
import { refuse, type Refusal } from '../../shared/errors.ts';
import { countWindow } from './window.ts';

/** How many orders or holders one command handles, so that other markets are not kept waiting. */
export const CHUNK_SIZE = 250;

export const ALREADY_RESOLVED = refuse('already_resolved', 'This market is already resolved.');

export interface ProposalTerms {
  ruling: Ruling;
  windowMs: number;
  automatic: boolean;
}

export function isSameResult(a: Pick<Ruling, 'payouts'> | null, b: Ruling): boolean {
  return isDeepStrictEqual(a?.payouts, b.payouts);
}

/**
 * Does the next chunk of whatever is due: closing, releasing, making final or paying out. A command
 * that did not ask for everyone's holdings leaves the payout due, for the upkeep.
 */
export function doDueWork(market: MarketDraft, now: Time): void {
  const { status, proposal, paidOut, review } = market.row;
  if (proposal && (becomesFinalAt(market.row) ?? Infinity) <= now) {
    makeFinal(market, proposal, null, now);
  } else if (status !== 'resolved') {
    if (status === 'active' && market.state.core.closesAt <= now)
      market.revise({ status: 'closed' });
    market.record(releaseOrders(market.state, now, CHUNK_SIZE));
  } else if (!paidOut && !review && knowsEveryHolder(market.state)) {
    const { effects, done } = payOut(market.state, now, CHUNK_SIZE);
    market.record(effects);
    market.set({ paidOut: done });
  }
}

/** Resolves the market for good, and pays the first chunk of its holders. */
export function makeFinal(
  market: MarketDraft,
  { kind, payouts, evidence }: Ruling,
  operatorId: string | null,
  now: Time,
): Refusal | undefined {
  const refusal = resolveMarket(market.state, payouts);
  if (refusal) return refusal;
  const { review } = market.row;
  market.revise({
    // Whoever rules on a market has reviewed it.
    ...(review && { halted: review.staysHalted, review: null }),
    status: 'resolved',
    resolution: { kind, evidence, operatorId, resolvedAt: now },
  });
  doDueWork(market, now);
  return undefined;
}

/** Stops trading and starts the window. A different result replaces the one proposed before. */
export function propose(
  draft: Draft,
  market: MarketDraft,
  terms: ProposalTerms,
): Refusal | undefined {
  const { now } = draft;
  const { ruling, windowMs, automatic } = terms;
  if (isSameResult(market.row.proposal, ruling)) return undefined;
  if (market.row.status === 'resolved') return ALREADY_RESOLVED;

  const { core } = market.state;
  core.closesAt = Math.min(core.closesAt, now);
  const window = { proposedAt: now, windowEndsAt: now + windowMs, automatic, disputeCount: 0 };
  market.revise({ status: 'proposed', proposal: { id: draft.nextId(), ...ruling, ...window } });
  countWindow(draft, market);
  doDueWork(market, now);
  return undefined;
}

/** Sets the end date and drops any proposal. The market trades again if that date is to come. */
export function moveEndDate(market: MarketDraft, endsAt: Time, now: Time): Refusal | undefined {
  if (market.row.status === 'resolved') return ALREADY_RESOLVED;
  market.state.core.closesAt = endsAt;
  market.revise({ status: 'active', endsAt, proposal: null });
  doDueWork(market, now);
  return undefined;
}
