// A result that is public and not yet final: a creator's or a feed's proposal, or an operator's
// ruling while it waits.
import { Schema } from 'mongoose';
import { defineTable } from '../ledger/index.ts';
import type { AuthorRole } from '../shared/markets/changes.ts';
import { resolverRole } from '../shared/markets/resolvers.ts';
import {
  LAPSE_AFTER_MS,
  NEGLIGIBLE_LOSS,
  type ResultEventType,
} from '../shared/markets/results.ts';
import type { Time } from '../shared/time.ts';
import type { Authorship } from './changes.ts';
import type { Proposal, Ruling } from './stored-result.ts';
import type { MarketRow } from './tables.ts';

export const proposerOf = (row: MarketRow): AuthorRole => row.proposal?.role ?? resolverRole(row);

/** The result of the creator or the feed, whether it stands or a ruling has taken its place. */
export function resolversResult({ proposal }: Pick<MarketRow, 'proposal'>): Ruling | null {
  return proposal?.role === 'operator' ? (proposal.original ?? null) : proposal;
}

/** Whether the holders' acceptances are enough to make it final. None are for a void. */
export function isAccepted({ kind, losses }: Proposal): boolean {
  return kind !== 'void' && losses !== undefined && losses.unaccepted < NEGLIGIBLE_LOSS;
}

/** The milliseconds left in a dispute window that stands still. Null for any other. */
export function pausedWindowLeft({ status, proposal }: MarketRow): number | null {
  if (status === 'resolved' || !proposal?.count?.paused) return null;
  return proposal.windowEndsAt - proposal.count.countedAt;
}

/** When the proposal becomes final by itself. A dispute or a halt leaves it to an operator. */
export function becomesFinalAt({ status, proposal, halted, endsAt }: MarketRow): Time | null {
  if (status !== 'proposed' || halted || !proposal?.role || proposal.count?.paused) return null;
  if (isAccepted(proposal)) return endsAt;
  return proposal.automatic ? proposal.windowEndsAt : null;
}

/** When an early proposal lapses and trading reopens. Null if the end date comes first. */
export function lapsesAt({ status, proposal, endsAt }: MarketRow): Time | null {
  if (status === 'resolved' || !proposal?.early || proposal.count?.paused) return null;
  const time = proposal.windowEndsAt + LAPSE_AFTER_MS;
  return time < endsAt ? time : null;
}

/** Trading is only paused: if the proposal goes, the market trades again. */
export function mayReopen({ status, endsAt }: MarketRow, now: Time): boolean {
  return (status === 'proposed' || status === 'disputed') && now < endsAt;
}

/** When time next changes the proposal. */
export function proposalDueAt(row: MarketRow): Time | null {
  return row.proposal?.early ? (lapsesAt(row) ?? row.endsAt) : becomesFinalAt(row);
}

/** A step on a market's way to its result, for its timeline and for notices. */
export interface ResultEventRow extends Authorship {
  _id: string;
  marketId: string;
  type: ResultEventType;
  proposalId: string;
  result: Ruling;
  createdAt: Time;
}

export const resultEvents = defineTable(
  'result_events',
  new Schema<ResultEventRow>({
    _id: String,
    marketId: String,
    type: String,
    proposalId: String,
    result: Object,
    role: String,
    authorId: String,
    reason: String,
    createdAt: Number,
  }).index({ marketId: 1, _id: -1 }),
);
