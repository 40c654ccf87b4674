// A result's way from proposed to final: accepted, disputed, ruled on, rejected or lapsed.
import { knowsEveryHolder } from '../../engine/index.ts';
import { refuse, type Refusal } from '../../shared/errors.ts';
import { invariant } from '../../shared/invariant.ts';
import { resolverRole } from '../../shared/markets/resolvers.ts';
import { lossBy, type LongWaitReason, type ResultEventType } from '../../shared/markets/results.ts';
import { sum, type Micros } from '../../shared/money.ts';
import type { Authorship } from '../changes.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import { creatorOf } from '../parties.ts';
import {
  becomesFinalAt,
  isAccepted,
  lapsesAt,
  proposerOf,
  resolversResult,
  resultEvents,
} from '../proposal.ts';
import type { Losses, Proposal, Ruling } from '../stored-result.ts';
import { voidPayoutsOf } from '../voids.ts';
import { endReview, resumeAfterFeed } from './halts.ts';
import { ALREADY_RESOLVED, doDueWork, isSameResult, moveEndDate } from './lifecycle.ts';
import { countWindow, restartWindow } from './window.ts';

export interface ProposalTerms {
  ruling: Ruling;
  windowMs: number;
  /** A feed's word is, and that of a creator whom an operator has marked. */
  isTrusted: boolean;
}

export interface RulingTerms {
  ruling: Ruling;
  operatorId: string;
  waitMs: number;
  longWait: LongWaitReason | null;
}

const resultOf = ({ kind, payouts, evidence }: Ruling): Ruling => ({ kind, payouts, evidence });

function standing({ row }: MarketDraft): Proposal {
  invariant(row.proposal && row.status !== 'resolved', 'a proposal stands');
  return row.proposal;
}

function change(market: MarketDraft, fields: Partial<Proposal>): void {
  market[EDITOR].revise({ proposal: { ...standing(market), ...fields } });
}

/** With no author given, it is the proposal's own. */
function record(market: MarketDraft, type: ResultEventType, by: Partial<Authorship> = {}): void {
  const { draft, row } = market[EDITOR];
  const proposal = standing(market);
  const role = proposerOf(row);
  draft.insert(resultEvents, {
    _id: draft.nextId(),
    marketId: row._id,
    type,
    proposalId: proposal.id,
    result: resultOf(proposal),
    role,
    authorId: role === 'creator' ? creatorOf(row) : (proposal.operatorId ?? null),
    reason: null,
    ...by,
    createdAt: draft.now,
  });
}

/** Counted anew each time, so that no acceptance can cancel a loss that was never in the sum. */
function countLosses(market: MarketDraft, payouts: Micros[], accepted: Micros): Losses {
  invariant(knowsEveryHolder(market[EDITOR].state), 'every holding is in memory');
  const others = [...market.stakes()].filter(([holder]) => holder !== creatorOf(market.row));
  const total = sum(others.map(([, { ifWins }]) => lossBy(ifWins, payouts)));
  return { accepted, unaccepted: total - accepted };
}

/** Even a trusted creator's word voids nothing, and settles nothing before the end date. */
function creatorsTerms(market: MarketDraft, ruling: Ruling, isTrusted: boolean): Partial<Proposal> {
  const { draft, row } = market[EDITOR];
  const early = draft.now < row.endsAt;
  return {
    early,
    automatic: isTrusted && !early && ruling.kind !== 'void',
    losses: countLosses(market, ruling.payouts, row.proposal?.losses?.accepted ?? 0n),
  };
}

/** Stops trading and starts a window. */
function putForward(
  market: MarketDraft,
  ruling: Ruling,
  windowMs: number,
  fields: Partial<Proposal>,
): void {
  const editor = market[EDITOR];
  const { draft, state } = editor;
  const { now } = draft;
  state.core.closesAt = Math.min(state.core.closesAt, now);
  const window = { proposedAt: now, windowEndsAt: now + windowMs, automatic: true };
  const proposal = { id: draft.nextId(), ...ruling, ...window, disputeCount: 0, ...fields };
  editor.revise({ status: 'proposed', proposal, ...(fields.early && { pausedEarly: true }) });
  record(market, fields.role === 'operator' ? 'ruled' : 'proposed', { reason: ruling.evidence });
  countWindow(market);
  doDueWork(market);
}

/** The resolver's result. A creator's needs every holder, and only a feed replaces its own. */
export function propose(market: MarketDraft, terms: ProposalTerms): Refusal | undefined {
  const { ruling, windowMs, isTrusted } = terms;
  const { proposal, status, pausedEarly } = market.row;
  const role = resolverRole(market.row);
  if (isSameResult(proposal, ruling)) return undefined;
  if (status === 'resolved') return ALREADY_RESOLVED;
  if (proposal && proposerOf(market.row) !== 'feed') {
    return refuse('already_proposed', 'Another result is already proposed.');
  }
  const own = role === 'creator' ? creatorsTerms(market, ruling, isTrusted) : {};
  if (own.early && pausedEarly) {
    const message =
      'You have already paused this market once. Propose its result after the end date.';
    return refuse('already_proposed', message);
  }
  putForward(market, ruling, windowMs, { role, ...own });
  return undefined;
}

/** An operator's result, which takes the place of whatever stands and waits before it pays. */
export function rule(market: MarketDraft, terms: RulingTerms): void {
  const { ruling, operatorId, waitMs, longWait } = terms;
  const { proposal, status } = market.row;
  invariant(status !== 'resolved', 'a final result is not replaced');
  const original = resolversResult(market.row);
  // An operator with a stake has not given anyone a fair hearing.
  const isHearing = isSameResult(proposal, ruling) && longWait !== 'own_stake';
  // These pauses would keep the wait from running, and nobody would think to end them.
  endReview(market);
  resumeAfterFeed(market);
  putForward(market, ruling, waitMs, {
    role: 'operator',
    operatorId,
    longWait,
    original: original && resultOf(original),
    confirms: isHearing ? (proposal?.id ?? null) : null,
  });
}

/** Overrules the objections to a ruling, which pays once its wait is over. */
export function uphold(market: MarketDraft, by: Authorship): void {
  endReview(market);
  if (market.row.status === 'disputed') {
    market[EDITOR].revise({ status: 'proposed' });
    record(market, 'upheld', by);
  }
  countWindow(market);
  doDueWork(market);
}

/** Drops the proposal. The market trades again if its end date is to come. */
export function reject(market: MarketDraft, by: Authorship): void {
  record(market, 'rejected', by);
  if (resolversResult(market.row)) market[EDITOR].set({ resultRejected: true });
  moveEndDate(market, market.row.endsAt);
}

/** Counts a holder's acceptance of a creator's proposal. It needs every holder. */
export function accept(market: MarketDraft, accountId: string): void {
  const { payouts, losses } = standing(market);
  const stake = market.stakeOf(accountId);
  invariant(stake && losses, "a holder accepts a creator's proposal");
  const accepted = losses.accepted + lossBy(stake.ifWins, payouts);
  change(market, { losses: countLosses(market, payouts, accepted) });
  countWindow(market);
  // A window's end is for `tendProposal`, which knows whether the creator is still trusted.
  if (isAccepted(standing(market))) doDueWork(market);
}

/** Counts a holder's dispute, which leaves the result to an operator. */
export function dispute(market: MarketDraft, reason: string): void {
  countWindow(market);
  if (market.row.status !== 'disputed') record(market, 'disputed', { reason });
  change(market, { disputeCount: standing(market).disputeCount + 1 });
  market[EDITOR].revise({ status: 'disputed' });
}

/** Gives the proposal that stands other evidence. Its window runs on. */
export function amendEvidence(market: MarketDraft, evidence: string): void {
  if (market.row.proposal) change(market, { evidence });
}

function renew(market: MarketDraft, fields: Partial<Proposal>, reason: string): void {
  change(market, fields);
  restartWindow(market);
  record(market, 'renewed', { reason });
}

/**
 * A result that was right by the old wording may be wrong by the new. Acceptances name a proposal's
 * id, so a new id ends them. One that is disputed awaits an operator anyway, and keeps its disputes.
 */
export function renewAfterAmendment(market: MarketDraft): void {
  const { draft, row } = market[EDITOR];
  if (!row.proposal || row.status === 'resolved') return;
  const { losses } = row.proposal;
  const unaccepted = losses && { accepted: 0n, unaccepted: losses.accepted + losses.unaccepted };
  const fresh = { id: draft.nextId(), disputeCount: 0 };
  const fields = { ...fresh, ...(unaccepted ? { losses: unaccepted } : { confirms: null }) };
  renew(market, row.status === 'disputed' ? {} : fields, 'The market was amended.');
}

/** Does what time, or a change in the creator's trust, has made due. It needs every holder. */
export function tendProposal(market: MarketDraft, isTrusted: boolean): void {
  const editor = market[EDITOR];
  const { now } = editor.draft;
  const { proposal, status, endsAt } = market.row;
  if (!proposal || status === 'resolved' || !knowsEveryHolder(editor.state)) return;

  if (!proposal.role) {
    const role = resolverRole(market.row);
    const own = role === 'creator' ? creatorsTerms(market, proposal, isTrusted) : {};
    if (own.early) editor.set({ pausedEarly: true });
    const payouts = proposal.kind === 'void' ? voidPayoutsOf(market.row) : proposal.payouts;
    renew(market, { role, payouts, ...own }, 'The rules for results have changed.');
  } else if (proposal.early && now >= endsAt) {
    // Until now nobody could know the result, so nobody could be expected to dispute it.
    const terms = creatorsTerms(market, proposal, isTrusted);
    if (becomesFinalAt(market.row) === null) renew(market, terms, 'The end date has come.');
    else change(market, terms);
  } else if ((lapsesAt(market.row) ?? Infinity) <= now) {
    record(market, 'lapsed');
    moveEndDate(market, endsAt);
  } else if (proposal.role === 'creator' && proposal.automatic && !isTrusted) {
    change(market, { automatic: false });
  }
}
