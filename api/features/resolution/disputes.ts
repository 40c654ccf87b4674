import { type Connection } from 'mongoose';
import {
  isSameResult,
  MARKET_NOT_FOUND,
  markets,
  pausedWindowLeft,
  proposalIn,
  transitions,
  type ExchangeCommand,
  type MarketDraft,
  type MarketRow,
} from '../../exchange/index.ts';
import { rowKey } from '../../ledger/index.ts';
import { refuse } from '../../shared/errors.ts';
import { POSITIONS } from '../../shared/markets/trading.ts';
import { toIso, WEEK, type Time } from '../../shared/time.ts';
import type { DisputeView } from '../../shared/views.ts';
import { publicProfiles } from '../identity/index.ts';
import { disputes, type DisputeRow } from './tables.ts';

const COOL_DOWN_MS = WEEK;

export function isOpenToDispute(row: MarketRow, now: Time): boolean {
  if (row.status === 'resolved' || !row.proposal) return false;
  return pausedWindowLeft(row) !== null || now < row.proposal.windowEndsAt;
}

function holdsShares(market: MarketDraft, accountId: string): boolean {
  return market.row.outcomeNames.some((_, outcome) =>
    POSITIONS.some((position) => market.holding(accountId, outcome, position)),
  );
}

/** A dispute has failed when the operator ruled just as was proposed. Null if none holds them back. */
export async function coolDownEnd(
  db: Connection,
  accountId: string,
  now: Time,
): Promise<Time | null> {
  const own = await disputes.model(db).find({ accountId }).lean();
  const ruled = await markets
    .model(db)
    .find({
      _id: { $in: own.map(({ marketId }) => marketId) },
      'proposal.id': { $in: own.map(({ proposalId }) => proposalId) },
      'resolution.resolvedAt': { $gt: now - COOL_DOWN_MS },
    })
    .lean();
  const ends = ruled.flatMap(({ payouts, proposal, resolution }) =>
    payouts && proposal && resolution && isSameResult({ payouts }, proposal)
      ? resolution.resolvedAt + COOL_DOWN_MS
      : [],
  );
  return ends.length > 0 ? Math.max(...ends) : null;
}

/** Names the proposal that the holder saw, so it never falls on another. A repeat adds nothing. */
export function dispute(row: Omit<DisputeRow, 'createdAt'>): ExchangeCommand<DisputeRow> {
  return {
    kind: 'dispute_result',
    needs: { markets: [row.marketId], holders: [row.accountId], rows: [rowKey(disputes, row._id)] },
    decide(draft) {
      const market = draft.market(row.marketId);
      if (!market) return MARKET_NOT_FOUND;
      const earlier = draft.get(disputes, row._id);
      if (earlier) return earlier;

      const proposal = proposalIn(draft, market.row);
      const isOpen = isOpenToDispute({ ...market.row, proposal }, draft.now);
      if (proposal?.id !== row.proposalId || !isOpen) {
        return refuse('dispute_closed', 'This market has no proposal that is open to dispute.');
      }
      if (!holdsShares(market, row.accountId)) {
        return refuse(
          'forbidden',
          'Only those who hold shares in a market can dispute its result.',
        );
      }
      transitions.dispute(market);
      const made = { ...row, createdAt: draft.now };
      draft.insert(disputes, made);
      return made;
    },
  };
}

export async function presentDisputes(db: Connection, rows: DisputeRow[]): Promise<DisputeView[]> {
  const authors = await publicProfiles(
    db,
    rows.map(({ accountId }) => accountId),
  );
  return rows.map(({ _id, accountId, reason, createdAt }) => ({
    id: _id,
    author: authors.get(accountId)?.handle ?? '',
    reason,
    createdAt: toIso(createdAt),
  }));
}
