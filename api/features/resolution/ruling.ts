import type { z } from 'zod';
import { findOutcome, voidPayoutsOf, type MarketRow, type Ruling } from '../../exchange/index.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { accepted, invalidField } from '../../shared/errors.ts';
import { ONE, sum, toDecimal, type Micros } from '../../shared/money.ts';

export type ResolutionInput = z.output<typeof endpoints.resolveMarket.input>;

/** An outcome that is not named pays nothing. */
function payoutsByName(market: MarketRow, named: Record<string, Micros>): Micros[] {
  const payouts = new Map(
    Object.entries(named).map(([name, payout]) => [
      accepted(findOutcome(market, name, 'payouts')),
      payout,
    ]),
  );
  if (payouts.size < Object.keys(named).length) {
    throw invalidField('payouts', 'The payouts name one outcome twice.');
  }
  return market.outcomeNames.map((_, outcome) => payouts.get(outcome) ?? 0n);
}

function checkedPayouts(market: MarketRow, given: Micros[] | Record<string, Micros>): Micros[] {
  const payouts = Array.isArray(given) ? given : payoutsByName(market, given);
  const count = market.outcomeNames.length;
  if (payouts.length !== count) {
    throw invalidField('payouts', `Give one payout for each of the ${count} outcomes.`);
  }
  if (sum(payouts) !== ONE) {
    throw invalidField('payouts', `The payouts must add up to 1, not ${toDecimal(sum(payouts))}.`);
  }
  return payouts;
}

/** Null for a rejection. */
export function readRuling(market: MarketRow, input: ResolutionInput): Ruling | null {
  const { outcome, evidence } = input;
  if ([outcome, input.void, input.payouts, input.reject].filter(Boolean).length !== 1) {
    throw invalidField('outcome', 'Give exactly one of outcome, void, payouts and reject.');
  }
  if (input.reject) return null;
  if (evidence === '') throw invalidField('evidence', 'evidence is required');
  if (input.payouts) {
    const payouts = checkedPayouts(market, input.payouts);
    return { kind: payouts.includes(ONE) ? 'winner' : 'split', payouts, evidence };
  }
  if (outcome === undefined) return { kind: 'void', payouts: voidPayoutsOf(market), evidence };

  const winner = accepted(findOutcome(market, outcome));
  const payouts = market.outcomeNames.map((_, index) => (index === winner ? ONE : 0n));
  return { kind: 'winner', payouts, evidence };
}
