// What happens next to a proposal, made or about to be, in a trader's words.
import { resolverOf } from '#shared/markets/resolvers';
import type { MarketView } from '#shared/views';
import type { ResultDraft } from './resultDraft.ts';
import { nameOf, timeToDispute, type Proposal } from './verdict.ts';

export interface Finalization {
  isAutomatic: boolean;
  text: string;
}

const forOperator = (text: string): Finalization => ({ isAutomatic: false, text });

export function finalizationOf(market: MarketView, proposal: Proposal, now: number): Finalization {
  if (market.status === 'disputed') {
    return forOperator('An operator will weigh the evidence and the disputes, and decide.');
  }
  if (market.review) return forOperator('It waits for an operator to review this market.');
  if (market.halted) return forOperator('An operator has put this result on hold.');
  if (proposal.automatic) {
    const text =
      timeToDispute(proposal, now) > 0
        ? 'It becomes final by itself unless a holder disputes it.'
        : 'Nobody disputed it, so it is becoming final.';
    return { isAutomatic: true, text };
  }
  if (!resolverOf(market).isPerson) return forOperator('It waits for an operator to confirm it.');
  return forOperator(
    Date.parse(proposal.proposedAt) < Date.parse(market.endDate)
      ? 'It came before the end date, so it waits for an operator.'
      : 'It does not name the outcome that led on the last day, so it waits for an operator.',
  );
}

interface DraftProposal {
  draft: ResultDraft;
  leaderId: string | null;
  /** The dispute window, such as `24 hours`. */
  window: string;
}

/** Undefined while it depends on a winner that is not chosen yet. */
export function previewFinalization(
  market: MarketView,
  proposal: DraftProposal,
): Finalization | undefined {
  const { draft, leaderId, window } = proposal;
  const leader = market.outcomes.find(({ id }) => id === leaderId);
  if (market.status === 'active') {
    return forOperator('The end date has not come. Proposing now stops trading for everyone.');
  }
  if (draft.kind !== 'winner') return forOperator(`Every ${draft.kind} is checked first.`);
  if (!leader) return forOperator('No outcome led over the last day of trading.');
  if (draft.winnerId === null) return undefined;
  if (draft.winnerId !== leader.id) {
    return forOperator(`${nameOf(market, leader)} led over the last day, so this is an upset.`);
  }
  if (market.halted) return forOperator('An operator has put this market on hold.');
  return {
    isAutomatic: true,
    text: `Holders are paid in ${window}, unless one of them disputes it.`,
  };
}
