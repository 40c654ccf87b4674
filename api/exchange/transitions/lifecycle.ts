// A market's way from trading to paid: active, closed, proposed, maybe disputed, resolved.
import { isDeepStrictEqual } from 'node:util';
import {
  clearBook,
  knowsEveryHolder,
  payOut,
  releaseOrders,
  resolveMarket,
} from '../../engine/index.ts';
import { refuse, type Refusal } from '../../shared/errors.ts';
import { invariant } from '../../shared/invariant.ts';
import type { Time } from '../../shared/time.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import { becomesFinalAt, type Ruling } from '../tables.ts';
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
export function doDueWork(market: MarketDraft): void {
  const editor = market[EDITOR];
  const { now } = editor.draft;
  const { status, proposal, paidOut, review } = market.row;
  if (proposal && (becomesFinalAt(market.row) ?? Infinity) <= now) {
    resolve(market, proposal, null);
  } else if (status !== 'resolved') {
    if (status === 'active' && editor.state.core.closesAt <= now) close(market);
    if (market.row.clearingBook) clearNextOrders(market);
    else editor.record(releaseOrders(editor.state, now, CHUNK_SIZE));
  } else if (!paidOut && !review && knowsEveryHolder(editor.state)) {
    const { effects, done } = payOut(editor.state, now, CHUNK_SIZE);
    editor.record(effects);
    editor.set({ paidOut: done });
  }
}

function clearNextOrders(market: MarketDraft): void {
  const editor = market[EDITOR];
  const { draft, state } = editor;
  editor.record(clearBook(state, draft.now, CHUNK_SIZE));
  editor.set({ clearingBook: state.restingShares > 0n });
}

/** Ends trading at the end date. */
function close(market: MarketDraft): void {
  market[EDITOR].revise({ status: 'closed' });
}

/** Resolves the market for good, and pays the first chunk of its holders. */
export function resolve(
  market: MarketDraft,
  { kind, payouts, evidence }: Ruling,
  operatorId: string | null,
): Refusal | undefined {
  const editor = market[EDITOR];
  const refusal = resolveMarket(editor.state, payouts);
  if (refusal) return refusal;
  const { review } = market.row;
  editor.revise({
    // Whoever rules on a market has reviewed it.
    ...(review && { halted: review.staysHalted, review: null }),
    status: 'resolved',
    resolution: { kind, evidence, operatorId, resolvedAt: editor.draft.now },
  });
  doDueWork(market);
  return undefined;
}

/** Stops trading and starts the window. A different result replaces the one proposed before. */
export function propose(market: MarketDraft, terms: ProposalTerms): Refusal | undefined {
  const editor = market[EDITOR];
  const { draft } = editor;
  const { now } = draft;
  const { ruling, windowMs, automatic } = terms;
  if (isSameResult(market.row.proposal, ruling)) return undefined;
  if (market.row.status === 'resolved') return ALREADY_RESOLVED;

  const { core } = editor.state;
  core.closesAt = Math.min(core.closesAt, now);
  const window = { proposedAt: now, windowEndsAt: now + windowMs, automatic, disputeCount: 0 };
  editor.revise({ status: 'proposed', proposal: { id: draft.nextId(), ...ruling, ...window } });
  countWindow(market);
  doDueWork(market);
  return undefined;
}

/** Gives the proposal that stands other evidence. Its window runs on. */
export function amendEvidence(market: MarketDraft, evidence: string): void {
  const { proposal } = market.row;
  if (proposal) market[EDITOR].revise({ proposal: { ...proposal, evidence } });
}

/** Counts a holder's dispute, which leaves the result to an operator. */
export function dispute(market: MarketDraft): void {
  countWindow(market);
  const { status, proposal } = market.row;
  invariant(proposal && status !== 'resolved', 'only a proposal that stands is disputed');
  const disputeCount = proposal.disputeCount + 1;
  market[EDITOR].revise({ status: 'disputed', proposal: { ...proposal, disputeCount } });
}

/** Sets the end date and drops any proposal. The market trades again if that date is to come. */
export function moveEndDate(market: MarketDraft, endsAt: Time): Refusal | undefined {
  const editor = market[EDITOR];
  if (market.row.status === 'resolved') return ALREADY_RESOLVED;
  editor.state.core.closesAt = endsAt;
  editor.revise({ status: 'active', endsAt, proposal: null });
  doDueWork(market);
  return undefined;
}
