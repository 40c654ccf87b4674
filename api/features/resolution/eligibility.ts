import {
  creatorOf,
  holdings,
  markets,
  outcomeIdOf,
  providedBy,
  resolversResult,
  type MarketRow,
  type Stake,
} from '../../exchange/index.ts';
import { ALWAYS_HEARD_STAKE } from '../../shared/markets/results.ts';
import { toDecimal } from '../../shared/money.ts';
import type { EligibilityView, MarketView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { presentMarkets } from '../markets/index.ts';
import { acceptanceId } from './acceptances.ts';
import { disputeId, isAtDisputeLimit, isOpenToDispute } from './disputes.ts';
import { presentStake, readStake } from './stakes.ts';
import { acceptances, disputes } from './tables.ts';

interface Caller {
  accountId: string;
  stake: Stake | undefined;
}

async function disputeEligibility(
  deps: Deps,
  market: MarketRow,
  { accountId, stake }: Caller,
): Promise<EligibilityView['dispute']> {
  const { proposal, status } = market;
  const hasDisputed = async (proposalId?: string | null): Promise<boolean> =>
    !!proposalId &&
    (await disputes.model(deps.db).exists({ _id: disputeId(proposalId, accountId) })) !== null;
  if (await hasDisputed(proposal?.id)) {
    return proposal?.role === 'operator' && status === 'proposed' ? 'heard' : 'done';
  }
  if (await hasDisputed(proposal?.confirms)) return 'heard';
  if (!isOpenToDispute(market, deps.now())) return 'closed';
  if (!stake) return 'not_a_holder';
  const isBarred = stake.cost < ALWAYS_HEARD_STAKE && (await isAtDisputeLimit(deps, accountId));
  return isBarred ? 'at_limit' : 'allowed';
}

async function acceptanceEligibility(
  { db }: Deps,
  market: MarketRow,
  { accountId, stake }: Caller,
): Promise<EligibilityView['acceptance']> {
  const { proposal, status } = market;
  if (!proposal?.losses || proposal.kind === 'void') return 'unavailable';
  const _id = acceptanceId(proposal.id, accountId);
  if (await acceptances.model(db).exists({ _id })) return 'done';
  const counts = status === 'proposed' && stake && accountId !== creatorOf(market);
  return counts ? 'allowed' : 'unavailable';
}

/** A visitor's account id is empty. */
export async function describeResolution(
  deps: Deps,
  market: MarketRow,
  accountId: string,
): Promise<EligibilityView> {
  const { db } = deps;
  const marketId = market._id;
  // A creator's positions are their own business until they ask others to trust their word.
  const isCreatorsWord = market.resolver === 'creator' && resolversResult(market) !== null;
  const positions = isCreatorsWord
    ? await holdings
        .model(db)
        .find({ marketId, status: 'active', accountId: creatorOf(market) })
        .lean()
    : [];
  const stake = market.status === 'resolved' ? undefined : await readStake(db, market, accountId);
  return {
    proposerPositions: positions.map(({ outcome, position, shares }) => ({
      outcomeId: outcomeIdOf(marketId, outcome),
      position,
      shares: toDecimal(shares),
    })),
    stake: stake ? presentStake(stake) : null,
    dispute: await disputeEligibility(deps, market, { accountId, stake }),
    acceptance: await acceptanceEligibility(deps, market, { accountId, stake }),
    mayProposeEarly: !market.pausedEarly,
  };
}

/** Leaves out what the account has accepted, and its own result where it holds only the pool. */
export async function heldProposals(deps: Deps, accountId: string): Promise<MarketView[]> {
  const held = await holdings.model(deps.db).distinct('marketId', { accountId, status: 'active' });
  const rows = await markets
    .model(deps.db)
    .find({
      status: { $in: ['proposed', 'disputed'] },
      $or: [{ _id: { $in: held } }, providedBy(accountId)],
    })
    .sort('proposal.windowEndsAt')
    .lean();
  const idIn = ({ proposal }: MarketRow): string => acceptanceId(proposal?.id ?? '', accountId);
  const accepted = await acceptances
    .model(deps.db)
    .distinct('_id', { _id: { $in: rows.map(idIn) } });
  const isNews = (row: MarketRow): boolean =>
    !accepted.includes(idIn(row)) &&
    (held.includes(row._id) || (row.proposal?.operatorId ?? creatorOf(row)) !== accountId);
  return presentMarkets(deps, rows.filter(isNews));
}
