// What operators decide: a ruling, the confirming of one or of a proposal, and a rejection.
import {
  ALREADY_RESOLVED,
  creatorOf,
  isSameResult,
  resolversResult,
  transitions,
  type ExchangeCommand,
  type MarketDraft,
  type MarketRow,
  type Ruling,
} from '../../exchange/index.ts';
import { refuse, type Refusal } from '../../shared/errors.ts';
import { resolverOf } from '../../shared/markets/resolvers.ts';
import type { LongWaitReason } from '../../shared/markets/results.ts';
import { asOperator } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { countOperators } from '../identity/index.ts';
import { outdated, withEveryHolder } from './commands.ts';

/** An operator, and the terms on which they rule. */
export interface Judge {
  operatorId: string;
  isSoleOperator: boolean;
  /** With 0, every ruling pays at once. */
  waitMs: number;
  windowMs: number;
}

export async function judgeOf(
  { db, settings }: Pick<Deps, 'db' | 'settings'>,
  operatorId: string,
): Promise<Judge> {
  return {
    operatorId,
    isSoleOperator: (await countOperators(db)) <= 1,
    waitMs: settings.rulingSeconds * 1000,
    windowMs: settings.disputeSeconds * 1000,
  };
}

/** It covers replacing and withdrawing too, or a ruling could come back until the objector tired. */
export function recusal({ status, proposal }: MarketRow, judge: Judge): Refusal | undefined {
  const isOwn = status === 'disputed' && proposal?.operatorId === judge.operatorId;
  if (!isOwn || judge.isSoleOperator) return undefined;
  return refuse('forbidden', 'A holder has objected to your ruling, so another operator decides.');
}

function longWaitOf(market: MarketDraft, judge: Judge, ruling: Ruling): LongWaitReason | null {
  const { row } = market;
  if (creatorOf(row) === judge.operatorId || market.stakeOf(judge.operatorId)) return 'own_stake';
  // Also where the feed has no result, or rejecting it first would shorten the wait.
  const isAgainstFeed = !resolverOf(row).isPerson && !isSameResult(resolversResult(row), ruling);
  return isAgainstFeed ? 'against_feed' : null;
}

function applyRuling(market: MarketDraft, judge: Judge, ruling: Ruling): Refusal | undefined {
  const { operatorId, waitMs, windowMs } = judge;
  const { proposal } = market.row;
  const payouts = market.payouts();
  if (payouts) return isSameResult({ payouts }, ruling) ? undefined : ALREADY_RESOLVED;
  if (waitMs === 0) return transitions.resolve(market, ruling, operatorId);
  const recused = recusal(market.row, judge);
  if (recused) return recused;

  const longWait = longWaitOf(market, judge, ruling);
  const stands = proposal?.role === 'operator' && isSameResult(proposal, ruling);
  // One who gains by overruling an objection does not get another's shorter wait to do it in.
  const needsLongerWait =
    market.row.status === 'disputed' && longWait === 'own_stake' && proposal?.longWait !== longWait;
  if (stands && !needsLongerWait) {
    transitions.uphold(market, { role: 'operator', authorId: operatorId, reason: ruling.evidence });
  } else {
    const wait = longWait ? Math.max(waitMs, windowMs) : waitMs;
    transitions.rule(market, { ruling, operatorId, waitMs: wait, longWait });
  }
  return undefined;
}

/** Another result starts the wait again. The same one changes nothing, or overrules an objection. */
export function decideResult(
  marketId: string,
  judge: Judge,
  ruling: Ruling,
): ExchangeCommand<null> {
  const action = 'resolve_market';
  const command = withEveryHolder(
    action,
    marketId,
    (market) => outdated(market, ruling) ?? applyRuling(market, judge, ruling),
  );
  const entry = { action, target: marketId, reason: ruling.evidence };
  return asOperator(judge.operatorId, entry, command);
}

/** Rules as was proposed. It names the proposal, so it never falls on one that nobody has read. */
export function confirmProposal(
  { marketId, proposalId }: { marketId: string; proposalId: string },
  judge: Judge,
  reason: string,
): ExchangeCommand<null> {
  const action = 'confirm_proposal';
  const command = withEveryHolder(action, marketId, (market) => {
    const { proposal, status } = market.row;
    if (proposal?.id !== proposalId) {
      return status === 'resolved'
        ? ALREADY_RESOLVED
        : refuse('not_proposed', 'This proposal no longer stands.');
    }
    if (proposal.kind === 'void') {
      return refuse('forbidden', 'A void needs a ruling of its own, with a look at who is paid.');
    }
    if (status === 'disputed') {
      return refuse('forbidden', 'A holder has disputed this result. Read why, and then rule.');
    }
    const { kind, payouts } = proposal;
    return applyRuling(market, judge, { kind, payouts, evidence: reason });
  });
  return asOperator(judge.operatorId, { action, target: marketId, reason }, command);
}

/** Also withdraws a ruling that waits. */
export function rejectProposal(
  marketId: string,
  judge: Judge,
  reason: string,
): ExchangeCommand<null> {
  const action = 'reject_proposal';
  const command = withEveryHolder(action, marketId, (market) => {
    const { status, proposal } = market.row;
    if (status === 'resolved') return ALREADY_RESOLVED;
    if (!proposal) return refuse('not_proposed', 'This market has no proposal to reject.');
    const recused = recusal(market.row, judge);
    if (recused) return recused;
    const by = { role: 'operator', authorId: judge.operatorId, reason: reason || null } as const;
    transitions.reject(market, by);
    return undefined;
  });
  return asOperator(judge.operatorId, { action, target: marketId, reason }, command);
}
