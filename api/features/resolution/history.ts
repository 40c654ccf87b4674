// A market's way to its result, as its timeline shows it.
import type { Connection } from 'mongoose';
import {
  creatorOf,
  resultEvents,
  type MarketRow,
  type ResultEventRow,
} from '../../exchange/index.ts';
import { resolverRole } from '../../shared/markets/resolvers.ts';
import { toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { ResultEventView } from '../../shared/views.ts';
import { publicProfiles, withPublicProfile } from '../identity/index.ts';
import { disputes } from './tables.ts';

const MAX_STEPS = 100;
const MAX_DISPUTES = 50;

type Step = Omit<ResultEventRow, 'marketId' | 'role'> & Pick<ResultEventView, 'role'>;

/** Format 2 recorded no events, so its proposal is known only from the market's row. */
function unrecordedProposal(market: MarketRow, steps: Step[]): Step[] {
  const { proposal } = market;
  if (!proposal || steps.some(({ type }) => type === 'proposed' || type === 'ruled')) return [];
  const { id, evidence: reason, proposedAt: createdAt } = proposal;
  const role = resolverRole(market);
  const by = { role, authorId: role === 'creator' ? creatorOf(market) : null };
  return [
    { _id: id, type: 'proposed', proposalId: id, result: proposal, ...by, reason, createdAt },
  ];
}

async function disputesOf(db: Connection, steps: Step[]): Promise<Step[]> {
  const byProposal = new Map(steps.map((step) => [step.proposalId, step]));
  const rows = await disputes
    .model(db)
    .find({ proposalId: { $in: [...byProposal.keys()] } })
    .sort('createdAt _id')
    .limit(MAX_DISPUTES)
    .lean();
  const named = await withPublicProfile(
    db,
    rows.map(({ accountId }) => accountId),
  );
  return rows.flatMap(({ accountId, ...row }): Step[] => {
    const authorId = named.includes(accountId) ? accountId : null;
    const { result } = byProposal.get(row.proposalId) ?? {};
    return result ? [{ ...row, type: 'disputed', role: 'holder', authorId, result }] : [];
  });
}

/** Oldest first. */
export async function resultHistory(db: Connection, market: MarketRow): Promise<ResultEventView[]> {
  const recorded = await resultEvents
    .model(db)
    .find({ marketId: market._id, type: { $ne: 'disputed' } })
    .sort('-_id')
    .limit(MAX_STEPS)
    .lean();
  const steps = [...unrecordedProposal(market, recorded), ...recorded.toReversed()];
  const all = [...steps, ...(await disputesOf(db, steps))];
  const people = await publicProfiles(
    db,
    all.flatMap(({ authorId }) => authorId ?? []),
  );
  return all
    .toSorted((a, b) => a.createdAt - b.createdAt)
    .map(({ _id, type, proposalId, result, role, authorId, reason, createdAt }) => ({
      id: _id,
      type,
      proposalId,
      result: { kind: result.kind, payouts: result.payouts.map(toDecimal) },
      role,
      author: people.get(authorId ?? '')?.handle ?? null,
      reason,
      createdAt: toIso(createdAt),
    }));
}
