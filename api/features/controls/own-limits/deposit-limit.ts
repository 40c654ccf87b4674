import { timelineIn, type Command } from '../../../ledger/index.ts';
import { newId } from '../../../platform/ids.ts';
import { RAISE_WAIT_HOURS, type LimitPeriod } from '../../../shared/accounts/own-limits.ts';
import type { Micros } from '../../../shared/money.ts';
import { HOUR } from '../../../shared/time.ts';
import { controls, type DepositLimit } from '../tables.ts';
import { limitsInForce, ownControl } from './rules.ts';

/** The amount in force cancels a raise that is waiting. */
function afterAsking(
  limit: DepositLimit | undefined,
  amount: Micros | null,
  now: number,
): DepositLimit | null {
  if (!limit) return amount === null ? null : { amount, next: null };
  if (amount !== null && amount <= limit.amount) return { amount, next: null };
  return { amount: limit.amount, next: { amount, at: now + RAISE_WAIT_HOURS * HOUR } };
}

export function setDepositLimit(
  accountId: string,
  { period, amount }: { period: LimitPeriod; amount: Micros | null },
): Command<null> {
  return {
    kind: 'set_deposit_limit',
    // With no key, a raise that is decided again could undo a lowering that came after it.
    idempotency: { key: `limit:${newId()}`, request: {} },
    needs: { rows: [ownControl(accountId)] },
    decide(draft) {
      const row = draft.get(controls, accountId);
      const limit = limitsInForce(row, timelineIn(draft)).find((found) => found.period === period);
      // Asking for a raise again does not restart its wait.
      if (limit?.next?.amount === amount) return null;
      const depositLimits = {
        ...row?.depositLimits,
        [period]: afterAsking(limit, amount, draft.now),
      };
      draft.update(controls, accountId, { depositLimits });
      return null;
    },
  };
}
