// Operators choose what the house spends on. The host's settings, which no operator can change, say
// how much of it may leave in a UTC day.
import {
  rowKey,
  type Draft,
  type LedgerView,
  type Needs,
  type TransactionRow,
} from '../../ledger/index.ts';
import type { HouseLimits } from '../../platform/config/settings.ts';
import { invariant } from '../../shared/invariant.ts';
import { max, min, type Micros } from '../../shared/money.ts';
import { startOfUtcDay, type Time } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { HOUSE_ID } from '../identity/index.ts';
import { spending, type Purpose, type SpendingRow } from './tables.ts';

export const HOUSE_CASH = `cash:${HOUSE_ID}` as const;

export interface Spending {
  /** Null when the host has set none. */
  limit: Micros | null;
  spentToday: Micros;
}

/** A process whose clock is behind counts into the later day, so that no day starts twice. */
function today(row: SpendingRow | null | undefined, now: Time): Omit<SpendingRow, '_id'> {
  const day = startOfUtcDay(now);
  return row && row.day >= day ? { day: row.day, spent: row.spent } : { day, spent: 0n };
}

export function spendingNeeds(purpose: Purpose): Required<Needs> {
  return { balances: [HOUSE_CASH], rows: [rowKey(spending, purpose)] };
}

/** The lesser of the house's cash and what is left of today's limit. */
export function spendable(view: LedgerView, limits: HouseLimits, purpose: Purpose): Micros {
  const [cash, limit] = [view.balance(HOUSE_CASH), limits[purpose]];
  if (limit === null) return cash;
  return min(cash, max(limit - today(view.get(spending, purpose), view.now).spent, 0n));
}

/** For money that a transition moves, once `spendable` has allowed it. */
export function countSpending(draft: Draft, purpose: Purpose, amount: Micros): void {
  const { day, spent } = today(draft.get(spending, purpose), draft.now);
  draft.update(spending, purpose, { day, spent: spent + amount });
}

/** Pays a trader, counts it, and writes the line of each side. */
export function payFromHouse(
  draft: Draft,
  limits: HouseLimits,
  purpose: Purpose,
  payment: Pick<TransactionRow, 'accountId' | 'type' | 'amount' | 'marketId' | 'memo'>,
): void {
  const { accountId, amount } = payment;
  invariant(amount <= spendable(draft, limits, purpose), `the house may spend this on ${purpose}`);
  draft.post([{ from: HOUSE_CASH, to: `cash:${accountId}`, amount }]);
  countSpending(draft, purpose, amount);
  const line = { ...payment, status: 'completed' } as const;
  draft.addTransaction({ ...line, cashChange: amount });
  draft.addTransaction({ ...line, accountId: HOUSE_ID, cashChange: -amount });
}

/** Gives the house what a trader leaves behind, with the line of each side. */
export function forfeitToHouse(draft: Draft, accountId: string, amount: Micros): void {
  draft.post([{ from: `cash:${accountId}`, to: HOUSE_CASH, amount }]);
  const line = { type: 'forfeit', status: 'completed', amount } as const;
  draft.addTransaction({ ...line, accountId, cashChange: -amount });
  draft.addTransaction({ ...line, accountId: HOUSE_ID, cashChange: amount });
}

export async function readSpending(
  { db, settings, now }: Pick<Deps, 'db' | 'settings' | 'now'>,
  purpose: Purpose,
): Promise<Spending> {
  const row = await spending.model(db).findById(purpose).lean();
  return { limit: settings.houseLimits[purpose], spentToday: today(row, now()).spent };
}
