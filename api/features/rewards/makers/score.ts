// Accounts are free, so no rule here asks who a maker is. Each pays only for dollars that any trader
// could take, and dividing orders among accounts never scores more.
import type { RestingOrder } from '../../../engine/index.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { at } from '../../../shared/invariant.ts';
import { MAX_MAKERS_PER_ORDER } from '../../../shared/limits.ts';
import {
  DAILY_REWARD_CAP,
  isNearEnough,
  isRewardedPrice,
  MAX_REWARD_DISTANCE,
} from '../../../shared/markets/rewards.ts';
import { abs, CENT, max, min, sum, valueAt, type Micros } from '../../../shared/money.ts';
import { SAMPLES_PER_DAY } from './schedule.ts';

/** The price lies between a maker's two sides, so one that qualifies is no further than this. */
export const SCORED_DISTANCE = 2n * MAX_REWARD_DISTANCE;
/** An order's weight falls evenly, to a quarter at the furthest that qualifies. */
const WEIGHTLESS_DISTANCE = MAX_REWARD_DISTANCE + CENT;

interface Score {
  /** On the lesser side. */
  dollars: Micros;
  /** The same, with each dollar weighted by its nearness. */
  points: bigint;
}

export interface Award {
  accountId: string;
  amount: Micros;
}

function scoreAround(centre: Micros, sides: RestingOrder[][]): Score {
  const near = sides.map((side) => side.filter(({ price }) => isNearEnough(price, centre)));
  const lesser = (measure: (order: RestingOrder) => bigint): bigint =>
    near.map((side) => sum(side.map(measure))).reduce(min);
  return {
    dollars: lesser(({ dollars }) => dollars),
    points: lesser(({ dollars, price }) => dollars * (WEIGHTLESS_DISTANCE - abs(price - centre))),
  };
}

/**
 * A pool's provider moves its price for free, and could put it where rivals' orders are too far.
 * So a maker is measured from the middle of their own best orders, where that scores more.
 */
function scoreInBook(orders: RestingOrder[], price: Micros): Score {
  const sides = ['bid', 'ask'].map((side) => orders.filter((order) => order.side === side));
  const [bid, ask] = sides.map(([best]) => best);
  if (!bid || !ask || !isRewardedPrice(price)) return { dollars: 0n, points: 0n };
  const byPrice = scoreAround(price, sides);
  const byMiddle = scoreAround((bid.price + ask.price) / 2n, sides);
  return byMiddle.points > byPrice.points ? byMiddle : byPrice;
}

function scoresOf(orders: RestingOrder[], prices: Micros[]): Map<string, Score> {
  const scores = new Map<string, Score>();
  for (const [accountId, own] of groupBy(orders, (order) => order.accountId)) {
    const books = [...groupBy(own, ({ outcome }) => outcome)].map(([outcome, inBook]) =>
      scoreInBook(inBook, at(prices, outcome)),
    );
    scores.set(accountId, {
      dollars: sum(books.map(({ dollars }) => dollars)),
      points: sum(books.map(({ points }) => points)),
    });
  }
  return scores;
}

/**
 * One sample's part of a daily reward, given the orders nearest first. A taker's order stops at a
 * limit of makers, so what lies behind a wall of tiny orders earns nothing. Its part stays with the
 * house, or a wall in front of rivals would pay.
 */
export function awardsFor(orders: RestingOrder[], prices: Micros[], dailyReward: Micros): Award[] {
  const reachable = scoresOf(orders.slice(0, MAX_MAKERS_PER_ORDER), prices);
  const allPoints = sum(
    [...scoresOf(orders, prices)].map(([id, { points }]) =>
      max(points, reachable.get(id)?.points ?? 0n),
    ),
  );
  return [...reachable].flatMap(([accountId, { dollars, points }]) => {
    if (points === 0n) return [];
    const daily = min((dailyReward * points) / allPoints, valueAt(dollars, DAILY_REWARD_CAP));
    const amount = daily / BigInt(SAMPLES_PER_DAY);
    return amount > 0n ? { accountId, amount } : [];
  });
}
