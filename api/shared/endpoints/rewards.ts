import { z } from 'zod';
import { MAX_LENGTH } from '../limits.ts';
import { MAX_REFERRAL_SHARE } from '../markets/rewards.ts';
import { CENT, toDecimal } from '../money.ts';
import { endpoint } from './endpoint.ts';
import { decimal, micros, nothing, requiredText } from './fields.ts';
import { inMarket } from './markets.ts';

const reason = requiredText(MAX_LENGTH.reason);

const earningsView = z.object({
  today: decimal.describe('Since midnight UTC'),
  total: decimal,
  unpaid: decimal.describe('The part of `total` that is not yet cash'),
});

const rewardedMarketView = z.object({
  marketId: z.string(),
  title: z.string(),
  dailyReward: decimal.describe('The most that its makers earn together in a day'),
  isPaying: z
    .boolean()
    .describe('False while it is paused, no price qualifies, or the house cannot pay'),
});

const referralShare = decimal.describe("The referrer's part of the house's half of a fee");

export const rewardsView = z.object({
  terms: z.object({
    maxDistance: decimal.describe('From the price, of the orders on each side'),
    minPrice: decimal,
    maxPrice: decimal,
    dailyCap: decimal.describe('The most that a dollar on the lesser side earns in a day'),
  }),
  markets: z.array(rewardedMarketView.extend({ earnedToday: decimal.describe('By the caller') })),
  referralShare,
  you: z
    .object({
      making: earningsView,
      referrals: earningsView,
      referralLink: z.string(),
      referredTraders: z.number(),
    })
    .nullable()
    .describe('Null for a visitor'),
});

export const rewardsConsoleView = z.object({
  markets: z.array(rewardedMarketView),
  referralShare,
  budgeted: decimal.describe("The sum of the markets' daily rewards"),
  dailyLimit: decimal.nullable().describe("The host's, on rewards and referrals together"),
  paidToday: decimal,
  unpaid: decimal,
  houseCash: decimal,
});

export const rewardEndpoints = {
  rewards: endpoint({
    route: 'GET /api/rewards',
    access: 'optional',
    keyScope: 'read',
    summary: 'The rewards on offer, and your earnings and referral link',
    input: nothing,
    output: rewardsView,
  }),
  rewardsConsole: endpoint({
    route: 'GET /api/operator/rewards',
    access: 'operator',
    summary: 'The budgets of rewards, and what the house has paid and owes',
    input: nothing,
    output: rewardsConsoleView,
  }),
  setDailyReward: endpoint({
    route: 'PUT /api/operator/rewards/markets/:marketId',
    access: 'operator',
    summary: "Set what a market's makers can earn in a day",
    input: inMarket.extend({
      dailyReward: micros
        .refine((amount) => amount === 0n || amount >= CENT, 'must be 0, or at least 0.01')
        .describe('0 ends it'),
      reason,
    }),
    output: rewardsConsoleView,
    rateLimit: 'writes',
  }),
  setReferralShare: endpoint({
    route: 'PUT /api/operator/rewards/referrals',
    access: 'operator',
    summary: "Set a referrer's part of the house's half of fees",
    input: z.object({
      share: micros.refine(
        (share) => share <= MAX_REFERRAL_SHARE,
        `must be at most ${toDecimal(MAX_REFERRAL_SHARE)}`,
      ),
      reason,
    }),
    output: rewardsConsoleView,
    rateLimit: 'writes',
  }),
};
