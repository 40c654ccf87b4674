// A halted market neither trades nor becomes final by itself. One under review is always halted,
// and pays nobody either.
import type { Time } from '../../shared/time.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import { countWindow, restartWindow } from './window.ts';

/** An operator who resumes a market has reviewed it. */
export function setHalted(market: MarketDraft, halted: boolean): void {
  const { review, awaitsFeed } = market.row;
  market[EDITOR].revise({
    halted,
    ...(awaitsFeed && { awaitsFeed: false }),
    ...(review && { review: halted ? { ...review, staysHalted: true } : null }),
  });
  countWindow(market);
}

function setFeedHalt(market: MarketDraft, awaitsFeed: boolean): void {
  const { review } = market.row;
  const halt = review ? { review: { ...review, staysHalted: awaitsFeed } } : { halted: awaitsFeed };
  market[EDITOR].revise({ awaitsFeed, ...halt });
  countWindow(market);
}

/** An operator's halt stays the operator's. */
export function pauseForFeed(market: MarketDraft): void {
  const { review, halted } = market.row;
  if (!(review ? review.staysHalted : halted)) setFeedHalt(market, true);
}

export function resumeAfterFeed(market: MarketDraft): void {
  if (market.row.awaitsFeed) setFeedHalt(market, false);
}

export function holdForReview(market: MarketDraft, copyTakenAt: Time): void {
  const { review, halted } = market.row;
  if (review) return;
  market[EDITOR].revise({ halted: true, review: { copyTakenAt, staysHalted: halted } });
  restartWindow(market);
}

export function endReview(market: MarketDraft): void {
  const { review } = market.row;
  if (!review) return;
  market[EDITOR].revise({ halted: review.staysHalted, review: null });
  countWindow(market);
}
