// The terms of rewards, which the server pays by and the ticket explains.
import { abs, CENT, ONE, type Micros } from '../money.ts';

export const MAX_REWARD_DISTANCE: Micros = 3n * CENT;
export const MIN_REWARDED_PRICE: Micros = 10n * CENT;
export const MAX_REWARDED_PRICE: Micros = 90n * CENT;
/** The most that a resting dollar earns in a day. */
export const DAILY_REWARD_CAP: Micros = CENT;
export const MAX_REWARDED_MARKETS = 100;

/** Of the house's half, so that a trade between one person's accounts loses a quarter of its fee. */
export const MAX_REFERRAL_SHARE: Micros = ONE / 2n;
/** The field of a page's query that holds a referral code. */
export const REFERRAL_PARAMETER = 'ref';
export const REFERRAL_CODE = /^[0-9a-f]{12}$/;

export function isRewardedPrice(price: Micros): boolean {
  return price >= MIN_REWARDED_PRICE && price <= MAX_REWARDED_PRICE;
}

export function isNearEnough(limitPrice: Micros, price: Micros): boolean {
  return abs(limitPrice - price) <= MAX_REWARD_DISTANCE;
}
