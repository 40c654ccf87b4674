// What a trader's own limits allow. They lie on the account's control, which every order loads.
import {
  rowKey,
  timelineIn,
  type Draft,
  type LedgerView,
  type RowKey,
} from '../../../ledger/index.ts';
import { waitEnd, type Timeline } from '../../../platform/time/deadlines.ts';
import {
  LIMIT_PERIODS,
  PERIOD_DAYS,
  RAISE_WAIT_HOURS,
  type LimitPeriod,
} from '../../../shared/accounts/own-limits.ts';
import { isRefusal, refuse, type Refusal } from '../../../shared/errors.ts';
import { max, min, toDecimal, type Micros } from '../../../shared/money.ts';
import { DAY, HOUR, inUtc, type Time } from '../../../shared/time.ts';
import { closureRefusal } from '../closure.ts';
import { addToRollingTotal, totalSince } from '../rolling-total.ts';
import { controls, type ControlRow, type DepositLimit } from '../tables.ts';

export interface LimitInForce extends DepositLimit {
  period: LimitPeriod;
  used: Micros;
}

/** What a command that calls any of these needs. */
export const ownControl = (accountId: string): RowKey => rowKey(controls, accountId);

/** The raise with the true end of its wait. */
function raiseIn({ next }: DepositLimit, timeline: Timeline): DepositLimit['next'] {
  if (!next) return null;
  const wait = { from: next.at - RAISE_WAIT_HOURS * HOUR, until: next.at };
  return { ...next, at: waitEnd(wait, timeline) };
}

/** A raise takes effect by the clock alone, so no job has to run for it. */
export function limitsInForce(row: ControlRow | undefined, timeline: Timeline): LimitInForce[] {
  const { now } = timeline;
  return LIMIT_PERIODS.flatMap((period) => {
    const limit = row?.depositLimits?.[period];
    if (!limit) return [];
    const raise = raiseIn(limit, timeline);
    const [amount, next] = raise && raise.at <= now ? [raise.amount, null] : [limit.amount, raise];
    if (amount === null) return [];
    const used = totalSince(row.deposited ?? [], now - PERIOD_DAYS[period] * DAY);
    return { period, amount, next, used };
  });
}

/** The soonest that the trader could be rid of their break and their limits. Null with neither. */
export function ownLimitsEnd(row: ControlRow | undefined, timeline: Timeline): Time | null {
  const { now } = timeline;
  const removals = limitsInForce(row, timeline).map(({ next }) =>
    next?.amount === null ? next.at : now + RAISE_WAIT_HOURS * HOUR,
  );
  const end = Math.max(row?.excludedUntil ?? 0, ...removals);
  return end > now ? end : null;
}

/** How much more may be deposited for betting. Null with no limit. */
export function roomUnder(limits: LimitInForce[]): Micros | null {
  if (limits.length === 0) return null;
  const least = limits.map(({ amount, used }) => amount - used).reduce(min);
  return max(least, 0n);
}

function withdrawOnlyOf(view: LedgerView, accountId: string): Micros {
  return view.get(controls, accountId)?.withdrawOnly ?? 0n;
}

export function addWithdrawOnly(draft: Draft, accountId: string, change: Micros): void {
  if (change === 0n) return;
  draft.update(controls, accountId, { withdrawOnly: withdrawOnlyOf(draft, accountId) + change });
}

/** For cash that leaves Hunch, which is taken from that part first. Answers with how much was. */
export function takeWithdrawOnly(draft: Draft, accountId: string, amount: Micros): Micros {
  const taken = min(amount, withdrawOnlyOf(draft, accountId));
  addWithdrawOnly(draft, accountId, -taken);
  return taken;
}

/** A transfer cannot be turned away, so the part above a limit is marked for withdrawal. */
export function countDeposit(draft: Draft, accountId: string, amount: Micros): void {
  const row = draft.get(controls, accountId);
  const room = roomUnder(limitsInForce(row, timelineIn(draft)));
  if (room === null) return;
  const within = min(amount, room);
  const longest = PERIOD_DAYS.month * DAY;
  if (within > 0n) {
    const deposited = addToRollingTotal(row?.deposited ?? [], within, draft.now, longest);
    draft.update(controls, accountId, { deposited });
  }
  addWithdrawOnly(draft, accountId, amount - within);
}

/** Gives `spend` the cash that the account may put at stake, unless it has excluded itself. */
export function atStake<Result>(
  view: LedgerView,
  accountId: string,
  spend: (cash: Micros) => Result | Refusal,
): Result | Refusal {
  const closed = closureRefusal(view, accountId);
  if (closed) return closed;
  const { excludedUntil = 0, withdrawOnly = 0n } = view.get(controls, accountId) ?? {};
  if (excludedUntil > view.now) {
    const message = `You excluded yourself until ${inUtc(excludedUntil)}. You can still sell and withdraw.`;
    return refuse('self_excluded', message);
  }
  const result = spend(view.balance(`cash:${accountId}`) - withdrawOnly);
  if (withdrawOnly === 0n || !isRefusal(result) || result.refused !== 'insufficient_cash') {
    return result;
  }
  const rest = `Another $${toDecimal(withdrawOnly)} arrived above your deposit limit, and can only be withdrawn.`;
  return { ...result, message: `${result.message} ${rest}` };
}
