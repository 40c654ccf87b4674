import {
  statusOf,
  type Exchange,
  type ExchangeCommand,
  type ExchangeQuery,
  type MarketRow,
} from '../../../exchange/index.ts';
import { rowKey, type LedgerView, type Needs } from '../../../ledger/index.ts';
import type { HouseLimits } from '../../../platform/config/settings.ts';
import { isRewardedPrice } from '../../../shared/markets/rewards.ts';
import type { Micros } from '../../../shared/money.ts';
import { HOUR } from '../../../shared/time.ts';
import { controlRows, tradingRefusal } from '../../controls/index.ts';
import { spendable, spendingNeeds } from '../../house/index.ts';
import { HOUSE_ID } from '../../identity/index.ts';
import { accrue, earningsRow, startOfHour } from '../earnings.ts';
import { budgets } from '../tables.ts';
import { TOTALS_ROW, totalsIn } from '../totals.ts';
import { changeBudget, hasEnded } from './budgets.ts';
import { SAMPLES_PER_DAY } from './schedule.ts';
import { awardsFor, SCORED_DISTANCE, type Award } from './score.ts';

/** What `isPaying` reads. */
export function payingNeeds(): Required<Needs> {
  const { balances, rows } = spendingNeeds('rewards');
  return { balances, rows: [...rows, TOTALS_ROW, ...controlRows(HOUSE_ID)] };
}

/**
 * Orders earn only while a trader could find and take them, and while the house can pay for a whole
 * sample on top of all that it owes.
 */
export function isPaying(
  view: LedgerView,
  limits: HouseLimits,
  market: MarketRow,
  dailyReward: Micros,
): boolean {
  const spare = spendable(view, limits, 'rewards') - totalsIn(view).unpaid;
  return (
    statusOf(market, view.now) === 'active' &&
    !market.hidden &&
    !tradingRefusal(view, HOUSE_ID, market) &&
    market.prices.some(isRewardedPrice) &&
    spare >= dailyReward / BigInt(SAMPLES_PER_DAY)
  );
}

function marketNeeds(marketId: string): Required<Needs> & { markets: string[] } {
  const { balances, rows } = payingNeeds();
  return { markets: [marketId], balances, rows: [...rows, rowKey(budgets, marketId)] };
}

function scoreMakers(marketId: string, limits: HouseLimits): ExchangeQuery<Award[]> {
  return {
    needs: marketNeeds(marketId),
    look(view) {
      const market = view.market(marketId);
      const dailyReward = view.get(budgets, marketId)?.dailyReward ?? 0n;
      if (!market || !isPaying(view, limits, market.row, dailyReward)) return [];
      return awardsFor(market.restingWithin(SCORED_DISTANCE), market.prices(), dailyReward);
    },
  };
}

/** An empty sample is recorded too, or each further process would give makers another chance. */
function recordSample(
  marketId: string,
  sample: number,
  awards: Award[],
  limits: HouseLimits,
): ExchangeCommand<null> {
  const needs = marketNeeds(marketId);
  const earners = awards.map(({ accountId }) => earningsRow({ accountId, marketId }));
  return {
    kind: 'record_reward_sample',
    needs: { ...needs, rows: [...needs.rows, ...earners] },
    decide(draft) {
      const [market, budget] = [draft.market(marketId), draft.get(budgets, marketId)];
      if (!market || !budget?.dailyReward || budget.lastSample >= sample) return null;
      draft.update(budgets, marketId, { lastSample: sample });
      if (hasEnded(market.row, draft.now)) changeBudget(draft, marketId, 0n);
      // Asked again, since other markets' samples draw on the same cash.
      if (!isPaying(draft, limits, market.row, budget.dailyReward)) return null;
      for (const { accountId, amount } of awards) {
        accrue(draft, { accountId, marketId }, amount, startOfHour(draft.now) + HOUR);
      }
      return null;
    },
  };
}

/** Counts once, whoever takes it. The book is read first, since a command must name its rows. */
export async function takeSample(
  ledger: Exchange,
  limits: HouseLimits,
  marketId: string,
  sample: number,
): Promise<void> {
  const awards = await ledger.read(scoreMakers(marketId, limits));
  await ledger.submit(recordSample(marketId, sample, awards, limits));
}
