// What happens next to a proposal, made or about to be, in a trader's words.
import { NEGLIGIBLE_LOSS, type LongWaitReason } from '#shared/markets/results';
import { fromDecimal } from '#shared/money';
import type { MarketView } from '#shared/views';
import { formatDateTime, formatDollars } from '../../ui/text/format.ts';
import { timeToDispute, type Proposal } from './verdict.ts';

const LONG_WAITS: Record<LongWaitReason, string> = {
  own_stake: 'The operator has a stake in this market, so it waits the whole dispute window.',
  against_feed: 'It is not the feed’s result, so it waits the whole dispute window.',
};

export function isAccepted({ kind, unacceptedLoss }: Proposal): boolean {
  return kind !== 'void' && !!unacceptedLoss && fromDecimal(unacceptedLoss) < NEGLIGIBLE_LOSS;
}

function whyHeld({ status, review, halted, awaitsFeed }: MarketView): string | undefined {
  if (status === 'disputed') return 'Nobody is paid until an operator has weighed it and decided.';
  if (review) return 'It waits for an operator to review this market.';
  if (awaitsFeed) return 'It is on hold until the scores feed works again.';
  return halted ? 'An operator has put this result on hold.' : undefined;
}

function nextStep(market: MarketView, proposal: Proposal, now: number): string {
  const { proposedBy, longWait, automatic, kind, unacceptedLoss } = proposal;
  const isOpen = timeToDispute(proposal, now) > 0;
  if (isAccepted(proposal)) {
    return `It needs no more acceptances, and becomes final at the end date, ${formatDateTime(market.endDate)}.`;
  }
  if (automatic && !isOpen) return 'The wait is over, so it is becoming final.';
  if (proposedBy === 'operator') {
    const pays = 'It pays when the time is up, unless a holder objects or an operator replaces it.';
    return longWait ? `${pays} ${LONG_WAITS[longWait]}` : pays;
  }
  if (automatic) {
    const why = proposedBy === 'creator' ? 'An operator trusts this creator, so it' : 'It';
    return `${why} becomes final by itself unless a holder disputes it.`;
  }
  if (kind === 'void') return 'Only an operator can void a market, so it waits for one.';
  if (unacceptedLoss === null) return 'It waits for an operator to confirm it.';
  const when = now < Date.parse(market.endDate) ? ' after the end date' : '';
  return `Holders who would lose ${formatDollars(unacceptedLoss)} by it have yet to accept. It becomes final${when} once they do, or when an operator confirms it.`;
}

export function finalizationOf(market: MarketView, proposal: Proposal, now: number): string {
  const next = whyHeld(market) ?? nextStep(market, proposal, now);
  return proposal.lapsesAt
    ? `${next} If no operator rules by ${formatDateTime(proposal.lapsesAt)}, it lapses and trading reopens.`
    : next;
}

interface Outlook {
  isWarning: boolean;
  title: string;
  text: string;
}

interface DraftProposal {
  isVoid: boolean;
  isTrusted: boolean;
  mayProposeEarly: boolean;
  /** The dispute window, such as `24 hours`. */
  window: string;
}

export function previewFinalization(market: MarketView, draft: DraftProposal): Outlook {
  const warning = (title: string, text: string): Outlook => ({ isWarning: true, title, text });
  if (market.status === 'active') {
    return draft.mayProposeEarly
      ? warning(
          'This pauses trading for everyone',
          `The end date has not come, so the operators are told. If none rules within ${draft.window} and a day, trading reopens. You can do this once.`,
        )
      : warning(
          'Wait for the end date',
          'You have already paused this market once. An operator can still rule on it.',
        );
  }
  if (draft.isVoid) return warning('This will wait for an operator', 'Only an operator can void.');
  if (market.halted) return warning('This will wait for an operator', 'The market is on hold.');
  return {
    isWarning: false,
    title: 'It is final once those who lose by it accept',
    text: draft.isTrusted
      ? `As you are trusted, it is also final after ${draft.window} with no dispute.`
      : 'If they would lose under $1 together, that is at once. Otherwise an operator can confirm it.',
  };
}
