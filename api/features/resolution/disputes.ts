import { type Connection } from 'mongoose';
import {
  isSameResult,
  MARKET_NOT_FOUND,
  markets,
  pausedWindowLeft,
  proposalIn,
  transitions,
  type ExchangeCommand,
  type MarketRow,
} from '../../exchange/index.ts';
import { rowKey } from '../../ledger/index.ts';
import { derivedId } from '../../platform/ids.ts';
import { refuse } from '../../shared/errors.ts';
import { formatDollars } from '../../shared/format.ts';
import {
  ALWAYS_HEARD_STAKE,
  FAILED_DISPUTE_DAYS,
  MAX_COUNTED_DISPUTES,
} from '../../shared/markets/results.ts';
import { DAY, toIso, type Time } from '../../shared/time.ts';
import type { DisputeView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { publicProfiles, withPublicProfile } from '../identity/index.ts';
import { disputes, type DisputeRow } from './tables.ts';

const AT_LIMIT = refuse(
  'limit_reached',
  `You have ${MAX_COUNTED_DISPUTES} disputes that are open or failed in the last ${FAILED_DISPUTE_DAYS} days. Until you have fewer, you can dispute only where your stake cost ${formatDollars(ALWAYS_HEARD_STAKE)} or more.`,
);

export const disputeId = (proposalId: string, accountId: string): string =>
  derivedId('dispute', proposalId, accountId);

export function isOpenToDispute(row: MarketRow, now: Time): boolean {
  if (row.status === 'resolved' || !row.proposal) return false;
  return pausedWindowLeft(row) !== null || now < row.proposal.windowEndsAt;
}

/** A dispute has failed when the result that it disputed became final. */
export async function isAtDisputeLimit({ db, now }: Deps, accountId: string): Promise<boolean> {
  const own = await disputes.model(db).find({ accountId }, 'marketId proposalId').lean();
  if (own.length < MAX_COUNTED_DISPUTES) return false;
  const disputed = { $in: own.map(({ proposalId }) => proposalId) };
  const rows = await markets
    .model(db)
    .find({
      _id: { $in: own.map(({ marketId }) => marketId) },
      $or: [{ 'proposal.id': disputed }, { 'proposal.confirms': disputed }],
      'resolution.resolvedAt': { $not: { $lte: now() - FAILED_DISPUTE_DAYS * DAY } },
    })
    .lean();
  const counted = rows.filter(
    ({ payouts, proposal }) => !payouts || (proposal && isSameResult({ payouts }, proposal)),
  );
  return counted.length >= MAX_COUNTED_DISPUTES;
}

/**
 * Names the proposal that the holder saw, so it never falls on another. A repeat adds nothing.
 * `confirmed` is the proposal that this one confirms, if it is a ruling.
 */
export function dispute(
  row: Omit<DisputeRow, '_id' | 'createdAt'>,
  { isAtLimit, confirmed }: { isAtLimit: boolean; confirmed?: string | null },
): ExchangeCommand<DisputeRow> {
  const { marketId, proposalId, accountId, reason } = row;
  const _id = disputeId(proposalId, accountId);
  const heardId = disputeId(confirmed ?? proposalId, accountId);
  return {
    kind: 'dispute_result',
    needs: {
      markets: [marketId],
      holders: [accountId],
      rows: [rowKey(disputes, _id), rowKey(disputes, heardId)],
    },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market) return MARKET_NOT_FOUND;
      const earlier = draft.get(disputes, _id);
      if (earlier?.marketId === marketId) return earlier;

      const proposal = proposalIn(draft, market.row);
      if (proposal?.id !== proposalId || !isOpenToDispute({ ...market.row, proposal }, draft.now)) {
        return refuse('dispute_closed', 'This market has no proposal that is open to dispute.');
      }
      if (draft.get(disputes, heardId)) {
        return refuse(
          'dispute_closed',
          'An operator has already heard your dispute of this result.',
        );
      }
      const stake = market.stakeOf(accountId);
      if (!stake) {
        const message = 'Only those who hold shares in a market can dispute its result.';
        return refuse('forbidden', message);
      }
      if (isAtLimit && stake.cost < ALWAYS_HEARD_STAKE) return AT_LIMIT;
      transitions.dispute(market, reason);
      const made = { _id, ...row, createdAt: draft.now };
      draft.insert(disputes, made);
      return made;
    },
  };
}

/** Only a holder can dispute, so to name one in public would tell of their position. */
export async function presentDisputes(
  db: Connection,
  rows: DisputeRow[],
  audience: 'public' | 'author or operator' = 'public',
): Promise<DisputeView[]> {
  const ids = rows.map(({ accountId }) => accountId);
  const named = audience === 'public' ? await withPublicProfile(db, ids) : ids;
  const authors = await publicProfiles(db, named);
  return rows.map(({ _id, accountId, reason, createdAt }) => ({
    id: _id,
    author: authors.get(accountId)?.handle ?? null,
    reason,
    createdAt: toIso(createdAt),
  }));
}
