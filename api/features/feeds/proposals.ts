// How every feed puts a result forward.
import { isDeepStrictEqual } from 'node:util';
import { transitions, voidPayoutsOf, type MarketDraft, type Ruling } from '../../exchange/index.ts';

export function voided({ row }: MarketDraft, evidence: string): Ruling {
  return { kind: 'void', payouts: voidPayoutsOf(row), evidence };
}

/** An operator's ruling stands whatever the feed says, also while it waits. */
export const isRuledOn = ({ row }: MarketDraft): boolean => row.proposal?.role === 'operator';

/** It becomes final after its window, unless a holder disputes it. */
export function proposeResult(market: MarketDraft, ruling: Ruling, windowMs: number): void {
  const { proposal } = market.row;
  if (isRuledOn(market)) return;
  if (proposal && isDeepStrictEqual(proposal.payouts, ruling.payouts)) {
    transitions.amendEvidence(market, ruling.evidence);
  } else {
    transitions.propose(market, { ruling, windowMs, isTrusted: true });
  }
}
