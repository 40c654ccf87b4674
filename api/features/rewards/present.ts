import { readBalance } from '../../ledger/index.ts';
import {
  DAILY_REWARD_CAP,
  MAX_REWARD_DISTANCE,
  MAX_REWARDED_PRICE,
  MIN_REWARDED_PRICE,
  REFERRAL_PARAMETER,
} from '../../shared/markets/rewards.ts';
import { sum, toDecimal } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import type { RewardsConsoleView, RewardsView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import { HOUSE_CASH, readSpending } from '../house/index.ts';
import { countReferred, referralCodeOf } from '../identity/index.ts';
import { earnedToday } from './earnings.ts';
import { readReferralShare, readRewardedMarkets } from './offers.ts';
import { earnings, type EarningsRow } from './tables.ts';
import { readTotals } from './totals.ts';

type Own = NonNullable<RewardsView['you']>;

const TERMS: RewardsView['terms'] = {
  maxDistance: toDecimal(MAX_REWARD_DISTANCE),
  minPrice: toDecimal(MIN_REWARDED_PRICE),
  maxPrice: toDecimal(MAX_REWARDED_PRICE),
  dailyCap: toDecimal(DAILY_REWARD_CAP),
};

function presentEarnings(rows: EarningsRow[], now: Time): Own['making'] {
  return {
    today: toDecimal(sum(rows.map((row) => earnedToday(row, now)))),
    total: toDecimal(sum(rows.map(({ earned }) => earned))),
    unpaid: toDecimal(sum(rows.map(({ earned, paid }) => earned - paid))),
  };
}

/** Of the traders whom the account brought, it tells only how many there are. */
async function presentOwn(
  { db, now }: Deps,
  accountId: string,
  rows: EarningsRow[],
  origin: string,
): Promise<Own> {
  const making = rows.filter(({ marketId }) => marketId);
  const referrals = rows.filter(({ marketId }) => !marketId);
  return {
    making: presentEarnings(making, now()),
    referrals: presentEarnings(referrals, now()),
    referralLink: `${origin}/?${REFERRAL_PARAMETER}=${await referralCodeOf(db, accountId)}`,
    referredTraders: await countReferred(db, accountId),
  };
}

export async function presentRewards(
  deps: Deps,
  accountId: string | undefined,
  origin: string,
): Promise<RewardsView> {
  const { db, now } = deps;
  const [markets, referralShare, rows] = await Promise.all([
    readRewardedMarkets(deps),
    readReferralShare(db),
    accountId ? earnings.model(db).find({ accountId }).lean() : [],
  ]);
  const byMarket = new Map(rows.map((row) => [row.marketId, row]));
  return {
    terms: TERMS,
    markets: markets.map((market) => ({
      ...market,
      earnedToday: toDecimal(earnedToday(byMarket.get(market.marketId), now())),
    })),
    referralShare,
    you: accountId ? await presentOwn(deps, accountId, rows, origin) : null,
  };
}

export async function presentConsole(deps: Deps): Promise<RewardsConsoleView> {
  const [markets, referralShare, totals, { limit, spentToday }, cash] = await Promise.all([
    readRewardedMarkets(deps, { withHidden: true }),
    readReferralShare(deps.db),
    readTotals(deps.db),
    readSpending(deps, 'rewards'),
    readBalance(deps.db, HOUSE_CASH),
  ]);
  return {
    markets,
    referralShare,
    budgeted: toDecimal(totals.budgeted),
    dailyLimit: limit === null ? null : toDecimal(limit),
    paidToday: toDecimal(spentToday),
    unpaid: toDecimal(totals.unpaid),
    houseCash: toDecimal(cash),
  };
}
