import { isYesNo, outcomeLabel, outcomeTone } from '#shared/markets/outcomes';
import { resolverOf } from '#shared/markets/resolvers';
import { paidBy } from '#shared/markets/results';
import type { ResultKind } from '#shared/markets/trading';
import { fromDecimal, ONE, type Micros } from '#shared/money';
import type { EligibilityView, MarketView, OutcomeView } from '#shared/views';

export type Proposal = NonNullable<MarketView['proposal']>;

export type Stake = NonNullable<EligibilityView['stake']>;

/** A result, proposed or final, as it is shown. */
export interface Verdict {
  kind: ResultKind;
  /** `Yes`, `Chiefs`, `Void` or `Split payout`. */
  label: string;
  tone: 'yes' | 'no' | 'brand' | 'gray';
  /** In the outcomes' order. */
  payouts: string[];
}

export function nameOf(market: MarketView, outcome: OutcomeView): string {
  return outcomeLabel(outcome, 'yes', market.outcomes.length);
}

export function toneOf(market: MarketView, outcome: OutcomeView): Verdict['tone'] {
  return isYesNo(market) ? outcomeTone(outcome) : 'brand';
}

export function verdictOf(
  market: MarketView,
  { kind, payouts }: Pick<Verdict, 'kind' | 'payouts'>,
): Verdict {
  const winner = market.outcomes[payouts.findIndex((payout) => fromDecimal(payout) === ONE)];
  return winner
    ? { kind, payouts, label: nameOf(market, winner), tone: toneOf(market, winner) }
    : { kind, payouts, label: kind === 'void' ? 'Void' : 'Split payout', tone: 'gray' };
}

export function finalVerdict(market: MarketView): Verdict | undefined {
  if (!market.resolution) return undefined;
  const payouts = market.outcomes.map(({ payout = '0' }) => payout);
  return verdictOf(market, { kind: market.resolution.kind, payouts });
}

export function proposerOf(market: MarketView): string {
  const { isPerson, name } = resolverOf(market);
  return isPerson ? `@${market.creator.handle}` : `The ${name}`;
}

/** Milliseconds left to dispute it. They do not fall during a halt or a freeze. */
export function timeToDispute({ windowEndsAt, pausedSecondsLeft }: Proposal, now: number): number {
  return pausedSecondsLeft ? pausedSecondsLeft * 1000 : Date.parse(windowEndsAt) - now;
}

/** The proposal that stands now. One stays on a resolved market only as a record. */
export function openProposal({ status, proposal }: MarketView): Proposal | null {
  return status === 'proposed' || status === 'disputed' ? proposal : null;
}

export const challengeOf = ({ proposedBy }: Proposal): 'object' | 'dispute' =>
  proposedBy === 'operator' ? 'object' : 'dispute';

export function payoutFor({ ifWins }: Stake, payouts: string[]): Micros {
  return paidBy(ifWins.map(fromDecimal), payouts.map(fromDecimal));
}

export const operatorNamed = (handle: string | null): string =>
  handle ? `Operator @${handle}` : 'An operator';
