// Earnings add up in a row and are paid together, so that a statement has no line for each sample.
import { rowKey, type Command, type Draft, type RowKey } from '../../ledger/index.ts';
import type { HouseLimits } from '../../platform/config/settings.ts';
import { CENT, min, type Micros } from '../../shared/money.ts';
import { DAY, HOUR, startOfUtcDay, type Time } from '../../shared/time.ts';
import { isClosed, ownControl } from '../controls/index.ts';
import { payFromHouse, spendable, spendingNeeds } from '../house/index.ts';
import { earnings, type Earner, type EarningsRow } from './tables.ts';
import { addToTotals, TOTALS_ROW } from './totals.ts';

const idOf = ({ accountId, marketId }: Earner): string => `${accountId}/${marketId ?? 'referrals'}`;

export const earningsRow = (earner: Earner): RowKey => rowKey(earnings, idOf(earner));

export const startOfHour = (time: Time): Time => time - (time % HOUR);

export function earnedToday(row: EarningsRow | undefined, now: Time): Micros {
  return row && row.day >= startOfUtcDay(now) ? row.earnedThatDay : 0n;
}

/** The command needs the earner's row and `TOTALS_ROW`. Less than a cent waits for the day's end. */
export function accrue(draft: Draft, earner: Earner, amount: Micros, payAt: Time): void {
  if (amount === 0n) return;
  const before = draft.get(earnings, idOf(earner));
  const [earned, paid] = [(before?.earned ?? 0n) + amount, before?.paid ?? 0n];
  const today = startOfUtcDay(draft.now);
  draft.update(earnings, idOf(earner), {
    ...{ accountId: earner.accountId, marketId: earner.marketId, earned, paid },
    day: Math.max(today, before?.day ?? 0),
    earnedThatDay: earnedToday(before, draft.now) + amount,
    dueAt: Math.min(earned - paid < CENT ? today + DAY : payAt, before?.dueAt ?? Infinity),
  });
  addToTotals(draft, { unpaid: amount });
}

/** Pays what is due, as far as the house can. The rest stays due. False if the house is short. */
export function payEarnings(earner: Earner, limits: HouseLimits): Command<boolean> {
  const { balances, rows } = spendingNeeds('rewards');
  return {
    kind: 'pay_rewards',
    needs: {
      balances,
      rows: [...rows, TOTALS_ROW, earningsRow(earner), ownControl(earner.accountId)],
    },
    decide(draft) {
      const row = draft.get(earnings, idOf(earner));
      if (!row || row.dueAt === null || row.dueAt > draft.now) return true;
      const { accountId, marketId, earned, paid } = row;
      // It was counted after the account was seen to be empty, and nobody could withdraw it now.
      if (isClosed(draft, accountId)) {
        draft.update(earnings, row._id, { earned: paid, dueAt: null });
        addToTotals(draft, { unpaid: paid - earned });
        return true;
      }
      const amount = min(earned - paid, spendable(draft, limits, 'rewards'));
      const isWhole = amount === earned - paid;
      // Or each fee that reached an empty house would make a line.
      if (!isWhole && amount < CENT) return false;

      const source = marketId
        ? { type: 'reward' as const, marketId }
        : { type: 'referral' as const };
      payFromHouse(draft, limits, 'rewards', { accountId, amount, ...source });
      draft.update(earnings, row._id, { paid: paid + amount, dueAt: isWhole ? null : row.dueAt });
      addToTotals(draft, { unpaid: -amount });
      return isWhole;
    },
  };
}
