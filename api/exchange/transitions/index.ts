// Every way in which a market changes. Each runs inside a command that needs the market, and keeps
// the market's own rules. Who may ask for it is the command's to decide.
export { addOutcome, amend, clarify, removeClarification, setImages } from './amendments.ts';
export { endReview, holdForReview, pauseForFeed, resumeAfterFeed, setHalted } from './halts.ts';
export { doDueWork, endNow, moveEndDate, nameVoidPrices, resolve } from './lifecycle.ts';
export { giveNotice, leaveIfDue, provide } from './liquidity.ts';
export { open, setHidden, setTags, wordsOf } from './listing.ts';
export { amendOrder, cancel, fill, redeem } from './orders.ts';
export { reprice } from './pool.ts';
export {
  accept,
  amendEvidence,
  dispute,
  propose,
  reject,
  rule,
  tendProposal,
  uphold,
} from './proposals.ts';
export { countWindow, restartWindow } from './window.ts';
