// Provisions coming and going. One leaves only after a public notice, so that no trader is stranded.
import {
  addLiquidity,
  findProvision,
  refuseExit,
  removeLiquidity,
  setNotice,
  type ExitNotice,
  type ProvisionRequest,
} from '../../engine/index.ts';
import { timelineIn } from '../../ledger/index.ts';
import { isInterrupted, windowEnd } from '../../platform/time/deadlines.ts';
import { isRefusal, refuse, type Refusal } from '../../shared/errors.ts';
import type { Micros } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import { creatorOf, leavesAt } from '../parties.ts';
import type { MarketRow } from '../tables.ts';
import { ALREADY_RESOLVED } from './lifecycle.ts';

/** For an account with `cash` free. */
export function provide(
  market: MarketDraft,
  request: ProvisionRequest,
  cash: Micros,
): Refusal | undefined {
  const editor = market[EDITOR];
  const { row } = market;
  if (row.resolver !== 'creator') {
    return refuse('forbidden', 'A market that a feed settles takes no further liquidity.');
  }
  if (row.status !== 'active') return refuse('market_closed', 'This market no longer trades.');
  const effects = addLiquidity(editor.state, request, cash, editor.draft.now);
  if (isRefusal(effects)) return effects;
  editor.record(effects);
  editor.recordNewPool();
  if (request.providerId !== creatorOf(row)) editor.set({ rulesLocked: true });
  return undefined;
}

/** A provider who left while a result was pending could step ahead of the traders' refunds. */
function refuseWhilePaused({ status, proposal, halted }: MarketRow): Refusal | undefined {
  if (status === 'resolved') return ALREADY_RESOLVED;
  if (proposal) {
    return refuse(
      'already_proposed',
      'A result is proposed. Liquidity is returned when it is final.',
    );
  }
  return halted
    ? refuse('trading_halted', 'Liquidity cannot leave while this market is paused.')
    : undefined;
}

function leave(market: MarketDraft, providerId: string, fraction: Micros): void {
  const editor = market[EDITOR];
  editor.record(removeLiquidity(editor.state, providerId, fraction, editor.draft.now));
  editor.recordNewPool();
}

function post(market: MarketDraft, providerId: string, notice: ExitNotice): void {
  const editor = market[EDITOR];
  setNotice(editor.state.core, providerId, notice);
  editor.revise({ provisions: editor.state.core.provisions });
}

/**
 * Announces that a fraction of a provision will leave, in place of any earlier notice, and gives
 * the time. With no notice to serve it leaves at once. The command needs the provider's holdings.
 */
export function giveNotice(
  market: MarketDraft,
  providerId: string,
  fraction: Micros,
  noticeMs: number,
): Time | Refusal {
  const { state, draft } = market[EDITOR];
  const { now } = draft;
  const refusal = refuseExit(state.core, providerId, fraction) ?? refuseWhilePaused(market.row);
  if (refusal) return refusal;
  const notice = { fraction, givenAt: now, endsAt: now + noticeMs };
  const due = leavesAt(market.row, notice);
  if (due > now) post(market, providerId, notice);
  else leave(market, providerId, fraction);
  return Math.max(due, now);
}

/**
 * Lets a provision leave if its notice is over. That counts only time in which Hunch could trade,
 * and a notice that ends while its market is paused starts again.
 */
export function leaveIfDue(market: MarketDraft, providerId: string, noticeMs: number): void {
  const { state, draft } = market[EDITOR];
  const { now } = draft;
  const notice = findProvision(state.core, providerId)?.notice;
  const timeline = timelineIn(draft);
  if (!notice || market.payouts() || isInterrupted(timeline)) return;
  if (leavesAt(market.row, notice) > now) return;

  if (refuseWhilePaused(market.row)) {
    if (notice.endsAt <= now)
      post(market, providerId, { ...notice, givenAt: now, endsAt: now + noticeMs });
    return;
  }
  const endsAt = windowEnd({ from: notice.givenAt, until: notice.endsAt }, timeline);
  const extended = { ...notice, givenAt: now, endsAt };
  if (leavesAt(market.row, extended) > now) post(market, providerId, extended);
  else leave(market, providerId, notice.fraction);
}
