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
import { resolverOf } from '../../shared/markets/resolvers.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import { becomesFinalAt } from '../proposal.ts';
import type { Ruling } from '../stored-result.ts';
import { voidPayoutsOf } from '../voids.ts';

/** How many orders or holders one command handles, so that other markets are not kept waiting. */
export const CHUNK_SIZE = 250;

export const ALREADY_RESOLVED = refuse('already_resolved', 'This market is already resolved.');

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
    resolve(market, proposal, proposal.operatorId ?? null);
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

/** For a resolver that has no stake. They stand still while a result is proposed. */
export function nameVoidPrices(market: MarketDraft, voidPrices: Micros[]): void {
  const { row } = market;
  invariant(!resolverOf(row).isPerson, 'no person names the prices of a void');
  const isSame = isDeepStrictEqual(voidPayoutsOf(row), voidPrices);
  if (!isSame && !row.proposal && row.status !== 'resolved') market[EDITOR].revise({ voidPrices });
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

/** Brings the end date forward to now, so that a rejection reopens nothing. A proposal stays. */
export function endNow(market: MarketDraft): void {
  const { draft, row } = market[EDITOR];
  if (row.endsAt <= draft.now) return;
  if (row.proposal) market[EDITOR].revise({ endsAt: draft.now });
  else moveEndDate(market, draft.now);
}
