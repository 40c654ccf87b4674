// A halted market neither trades nor becomes final by itself. One under review is always halted,
// and pays nobody either.
import type { MarketDraft } from '../../exchange/index.ts';
import type { Draft } from '../../ledger/index.ts';
import type { Time } from '../../shared/durations.ts';
import { countWindow, restartWindow } from './window.ts';

/** An operator who resumes a market has reviewed it. */
export function setHalted(draft: Draft, market: MarketDraft, halted: boolean): void {
  const { review } = market.row;
  market.revise({
    halted,
    ...(review && { review: halted ? { ...review, staysHalted: true } : null }),
  });
  countWindow(draft, market);
}

export function holdForReview(draft: Draft, market: MarketDraft, copyTakenAt: Time): void {
  const { review, halted } = market.row;
  if (review) return;
  market.revise({ halted: true, review: { copyTakenAt, staysHalted: halted } });
  restartWindow(draft, market);
}

export function endReview(draft: Draft, market: MarketDraft): void {
  const { review } = market.row;
  if (!review) return;
  market.revise({ halted: review.staysHalted, review: null });
  countWindow(draft, market);
}
