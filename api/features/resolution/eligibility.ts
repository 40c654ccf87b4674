import { creatorOf, holdings, markets, outcomeIdOf, type MarketRow } from '../../exchange/index.ts';
import { toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { MarketView, EligibilityView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { presentMarkets } from '../markets/index.ts';
import { coolDownEnd, isOpenToDispute } from './disputes.ts';
import { leadingOutcome } from './leader.ts';
import { disputes } from './tables.ts';

type DisputeEligibility = Pick<EligibilityView, 'dispute' | 'coolDownEndsAt'>;

async function disputeEligibility(
  { db, now }: Deps,
  market: MarketRow,
  accountId: string,
): Promise<DisputeEligibility> {
  const only = (dispute: DisputeEligibility['dispute']): DisputeEligibility => ({
    dispute,
    coolDownEndsAt: null,
  });
  const proposalId = market.proposal?.id ?? '';
  if (await disputes.model(db).exists({ proposalId, accountId })) return only('done');
  if (!isOpenToDispute(market, now())) return only('closed');
  const held = await holdings
    .model(db)
    .exists({ marketId: market._id, status: 'active', accountId });
  if (!held) return only('not_a_holder');
  const end = await coolDownEnd(db, accountId, now());
  return end === null ? only('allowed') : { dispute: 'cooling_down', coolDownEndsAt: toIso(end) };
}

/** A visitor's account id is empty. */
export async function describeResolution(
  deps: Deps,
  market: MarketRow,
  accountId: string,
): Promise<EligibilityView> {
  const { db, now } = deps;
  const marketId = market._id;
  // A creator's positions are their own business until they ask others to trust their word.
  const stake = market.proposal
    ? await holdings
        .model(db)
        .find({ marketId, status: 'active', accountId: creatorOf(market) })
        .lean()
    : [];
  const leader = await leadingOutcome(db, market, now());
  return {
    proposerPositions: stake.map(({ outcome, position, shares }) => ({
      outcomeId: outcomeIdOf(marketId, outcome),
      position,
      shares: toDecimal(shares),
    })),
    leadingOutcomeId: leader === null ? null : outcomeIdOf(marketId, leader),
    ...(await disputeEligibility(deps, market, accountId)),
  };
}

export async function heldProposals(deps: Deps, accountId: string): Promise<MarketView[]> {
  const held = await holdings.model(deps.db).distinct('marketId', { accountId, status: 'active' });
  const rows = await markets
    .model(deps.db)
    .find({ _id: { $in: held }, status: { $in: ['proposed', 'disputed'] } })
    .sort('proposal.windowEndsAt')
    .lean();
  return presentMarkets(deps, rows);
}
