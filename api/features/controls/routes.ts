import { route, type Route } from '../../http/route.ts';
import { readTimeline } from '../../ledger/index.ts';
import { ownLimitEndpoints as endpoints } from '../../shared/endpoints/own-limits.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { OwnLimitsView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { requireFirstFactor } from '../identity/index.ts';
import { setDepositLimit } from './own-limits/deposit-limit.ts';
import { excludeSelf } from './own-limits/exclusion.ts';
import { limitsInForce, roomUnder } from './own-limits/rules.ts';
import { controls } from './tables.ts';

const orNull = (amount: Micros | null): string | null =>
  amount === null ? null : toDecimal(amount);

export async function readOwnLimits(deps: Deps, accountId: string): Promise<OwnLimitsView> {
  const { db, now } = deps;
  const row = (await controls.model(db).findById(accountId).lean()) ?? undefined;
  const { excludedUntil = 0, withdrawOnly = 0n } = row ?? {};
  const limits = limitsInForce(row, await readTimeline(deps));
  return {
    depositLimits: limits.map(({ period, amount, used, next }) => ({
      period,
      amount: toDecimal(amount),
      used: toDecimal(used),
      next: next && { amount: orNull(next.amount), at: toIso(next.at) },
    })),
    depositRoom: orNull(roomUnder(limits)),
    withdrawOnly: toDecimal(withdrawOnly),
    excludedUntil: excludedUntil > now() ? toIso(excludedUntil) : null,
  };
}

export function ownLimitRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.ownLimits, ({ user }) => readOwnLimits(deps, user.id)),

    route(endpoints.setDepositLimit, async ({ user, input }) => {
      await deps.ledger.submit(setDepositLimit(user.id, input));
      return readOwnLimits(deps, user.id);
    }),

    route(endpoints.excludeSelf, async (call) => {
      const { user, input } = call;
      // It cannot be undone, so a stolen cookie must not be enough.
      await requireFirstFactor(deps, call);
      await excludeSelf(deps, user.id, input.days);
      return readOwnLimits(deps, user.id);
    }),
  ];
}
