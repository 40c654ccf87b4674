// What an operator's ruling will do, said before they send it.
import { resolverOf } from '#shared/markets/resolvers';
import { fromDecimal } from '#shared/money';
import type { MarketView, SiteView, StakesView } from '#shared/views';
import type { ResultTerms } from '../../data/queries/resolution.ts';
import { formatDuration } from './durations.ts';
import { openProposal, timeToDispute, type Verdict } from './verdict.ts';

type Result = Pick<Verdict, 'kind' | 'payouts'>;

/** What each outcome pays. Undefined for a void, a rejection, and a result that is not yet whole. */
export function payoutsOf({ outcomes }: MarketView, terms?: ResultTerms): string[] | undefined {
  if (Array.isArray(terms?.payouts)) return terms.payouts.map(String);
  if (terms?.outcome === undefined) return undefined;
  return outcomes.map(({ id }) => (id === terms.outcome ? '1' : '0'));
}

function isSame(market: MarketView, result: Result | null, terms?: ResultTerms): boolean {
  if (!result) return false;
  if (terms?.void) return result.kind === 'void';
  const payouts = payoutsOf(market, terms)?.map(fromDecimal);
  return String(payouts) === String(result.payouts.map(fromDecimal));
}

interface Circumstances {
  site: SiteView | undefined;
  stakes: StakesView | undefined;
  now: number;
}

/** How the ruling waits. Undefined if it pays at once, or might. */
export function describeWait(
  market: MarketView,
  terms: ResultTerms | undefined,
  { site, stakes, now }: Circumstances,
): string | undefined {
  if (!site?.rulingSeconds || !stakes) return undefined;
  const standing = openProposal(market);
  const isHalted = market.halted && !market.review && !market.awaitsFeed;
  const halt = isHalted
    ? ' The market is halted, so the wait stands still until it is resumed.'
    : '';
  const startsAgain =
    market.status === 'disputed' && stakes.hasOwnStake && standing?.longWait !== 'own_stake';
  if (standing?.proposedBy === 'operator' && isSame(market, standing, terms) && !startsAgain) {
    if (timeToDispute(standing, now) <= 0) return undefined;
    return `This confirms the ruling that stands, which pays when its wait is over.${halt}`;
  }

  const isAgainstFeed = !resolverOf(market).isPerson && !isSame(market, stakes.feedResult, terms);
  const why = stakes.hasOwnStake
    ? ', since you have a stake in this market'
    : isAgainstFeed && ', since it is not the feed’s result';
  const seconds = Math.max(site.rulingSeconds, why ? site.disputeSeconds : 0);
  return `It pays in ${formatDuration(seconds)}${why || ''}. Until then holders can object, and any operator can replace it.${halt}`;
}
