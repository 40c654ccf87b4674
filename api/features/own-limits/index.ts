import { route } from '../../http/route.ts';
import { readTimeline } from '../../ledger/index.ts';
import { ownLimitEndpoints as endpoints } from '../../shared/endpoints/own-limits.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import type { OwnLimitsView } from '../../shared/views.ts';
import { requirePassword } from '../identity/index.ts';
import type { Deps, Feature } from '../deps.ts';
import { toIso } from '../markets/index.ts';
import { controls, limitsInForce, roomUnder } from '../oversight/index.ts';
import { setDepositLimit } from './deposit-limit.ts';
import { excludedBuysJob, excludeSelf } from './exclusion.ts';

const orNull = (amount: Micros | null): string | null =>
  amount === null ? null : toDecimal(amount);

async function present(deps: Deps, accountId: string): Promise<OwnLimitsView> {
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

export function ownLimits(deps: Deps): Feature {
  return {
    routes: [
      route(endpoints.ownLimits, ({ user }) => present(deps, user.id)),

      route(endpoints.setDepositLimit, async ({ user, input }) => {
        await deps.ledger.submit(setDepositLimit(user.id, input));
        return present(deps, user.id);
      }),

      route(endpoints.excludeSelf, async ({ user, input }) => {
        // It cannot be undone, so a stolen cookie must not be enough.
        await requirePassword(deps, user.id, input.password);
        await excludeSelf(deps, user.id, input.days);
        return present(deps, user.id);
      }),
    ],
    jobs: [excludedBuysJob(deps)],
  };
}
