import type { Connection } from 'mongoose';
import { MARKET_NOT_FOUND, type ExchangeCommand, type MarketRow } from '../../../exchange/index.ts';
import { rowKey, type Draft } from '../../../ledger/index.ts';
import type { HouseLimits } from '../../../platform/config/settings.ts';
import { refuse, refuseField } from '../../../shared/errors.ts';
import { formatShortDollars } from '../../../shared/format.ts';
import { MAX_REWARDED_MARKETS } from '../../../shared/markets/rewards.ts';
import { max, type Micros } from '../../../shared/money.ts';
import type { Time } from '../../../shared/time.ts';
import { budgets, type BudgetRow } from '../tables.ts';
import { addToTotals, TOTALS_ROW, totalsIn } from '../totals.ts';

/** One that is closed before its end date may yet reopen. */
export function hasEnded({ endsAt, payouts }: MarketRow, now: Time): boolean {
  return endsAt <= now || payouts !== null;
}

/** The largest first. */
export function readBudgets(db: Connection): Promise<BudgetRow[]> {
  return budgets
    .model(db)
    .find({ dailyReward: { $gt: 0n } })
    .sort('-dailyReward')
    .lean();
}

/** The command needs the budget's row and `TOTALS_ROW`. */
export function changeBudget(draft: Draft, marketId: string, dailyReward: Micros): void {
  const { dailyReward: before = 0n, lastSample = 0 } = draft.get(budgets, marketId) ?? {};
  draft.update(budgets, marketId, { dailyReward, lastSample });
  const marketCount = Number(dailyReward > 0n) - Number(before > 0n);
  addToTotals(draft, { budgeted: dailyReward - before, marketCount });
}

export function setDailyReward(
  marketId: string,
  dailyReward: Micros,
  { rewards: limit }: HouseLimits,
): ExchangeCommand<null> {
  return {
    kind: 'set_daily_reward',
    needs: { markets: [marketId], rows: [rowKey(budgets, marketId), TOTALS_ROW] },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market) return MARKET_NOT_FOUND;
      const before = draft.get(budgets, marketId)?.dailyReward ?? 0n;
      const { budgeted, marketCount } = totalsIn(draft);
      if (dailyReward > before) {
        if (hasEnded(market.row, draft.now))
          return refuse('market_closed', 'This market has ended.');
        if (before === 0n && marketCount >= MAX_REWARDED_MARKETS) {
          return refuse('invalid', `At most ${MAX_REWARDED_MARKETS} markets can pay rewards.`);
        }
        if (limit !== null && budgeted - before + dailyReward > limit) {
          const room = formatShortDollars(max(limit - budgeted, 0n) + before);
          const message = `The host allows ${formatShortDollars(limit)} of rewards a day, which leaves ${room} for this market.`;
          return refuseField('dailyReward', message);
        }
      }
      changeBudget(draft, marketId, dailyReward);
      return null;
    },
  };
}
