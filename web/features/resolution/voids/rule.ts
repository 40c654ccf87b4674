import type { MarketView } from '#shared/views';

export const REFUND_RULE =
  'what they paid in less what they took out, fees aside, and at most what their shares cost';

/** What a share of each outcome pays in a void. Undefined where a void refunds. */
export function voidPayoutsOf({ outcomes }: MarketView): string[] | undefined {
  const payouts = outcomes.flatMap(({ voidPayout }) => voidPayout ?? []);
  return payouts.length > 0 ? payouts : undefined;
}

/** Of a market that has been voided. */
export function describeVoid(market: MarketView): string {
  return voidPayoutsOf(market)
    ? 'Each share paid the price below.'
    : `As far as the market's money went, holders got back ${REFUND_RULE}.`;
}
