// A dispute window runs only while holders can act. Its row holds the true deadline as of
// `countedAt`, and every command that goes by the deadline first counts on from there.
import { timelineIn, type LedgerView } from '../../ledger/index.ts';
import { isInterrupted, windowEnd, type Timeline } from '../../platform/time/deadlines.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import type { Proposal, WindowCount } from '../stored-result.ts';
import type { MarketRow } from '../tables.ts';

function countOf({ count, proposedAt, windowEndsAt }: Proposal): WindowCount {
  return count ?? { lengthMs: windowEndsAt - proposedAt, countedAt: proposedAt, paused: false };
}

/** The market's proposal with its window up to date. The same object if it already was. */
export function countedProposal(
  { status, proposal, halted }: Pick<MarketRow, 'status' | 'proposal' | 'halted'>,
  timeline: Timeline,
): Proposal | null {
  if (!proposal || status === 'resolved') return proposal;
  const count = countOf(proposal);
  const isStopped = halted || isInterrupted(timeline);
  if (count.paused && isStopped) return proposal;

  // Another process's clock may be a little ahead.
  const now = Math.max(timeline.now, count.countedAt);
  const windowEndsAt = count.paused
    ? proposal.windowEndsAt + now - count.countedAt
    : windowEnd({ from: count.countedAt, until: proposal.windowEndsAt }, timeline);
  const paused = isStopped && windowEndsAt > now;
  if (paused === count.paused && windowEndsAt === proposal.windowEndsAt) return proposal;
  return { ...proposal, windowEndsAt, count: { ...count, countedAt: now, paused } };
}

export function proposalIn(view: LedgerView, row: MarketRow): Proposal | null {
  return countedProposal(row, timelineIn(view));
}

export function countWindow(market: MarketDraft): void {
  const proposal = proposalIn(market[EDITOR].draft, market.row);
  if (proposal !== market.row.proposal) market[EDITOR].revise({ proposal });
}

/** Gives holders the whole window again. */
export function restartWindow(market: MarketDraft): void {
  const { status, proposal } = market.row;
  if (!proposal || status === 'resolved') return;
  const { draft } = market[EDITOR];
  const count = { ...countOf(proposal), countedAt: draft.now, paused: false };
  market[EDITOR].revise({
    proposal: { ...proposal, windowEndsAt: draft.now + count.lengthMs, count },
  });
  countWindow(market);
}
