// A market's trending score adds up a weight for each trader who has money at risk in it, halved
// for each half-life since they last opened a position. It is kept as a base-2 logarithm in which
// new weight grows rather than old weight shrinking, so a quiet market is never rewritten.
import { holdingsOf, type Activity, type Holding, type Market } from '../engine/index.ts';
import { groupBy } from '../shared/group-by.ts';
import { at } from '../shared/invariant.ts';
import { ADDS_SHARES } from '../shared/markets/trading.ts';
import { min, ONE } from '../shared/money.ts';
import { HOUR, type Time } from '../shared/time.ts';

const HALF_LIFE_MS = 12 * HOUR;
/** The weight of $1 at risk. A market that nobody has traded weighs 1, and so ranks by its age. */
const DOLLAR_WEIGHT = 1e6;

type HoldingLine = Extract<Activity, { holding: Holding }>;
type Stake = Pick<Holding, 'outcome' | 'position' | 'shares' | 'cost' | 'openedAt'>;

export const openingScore = (createdAt: Time): number => createdAt / HALF_LIFE_MS;

/** The most that an account's stakes can lose together, in dollars. */
function dollarsAtRisk(stakes: Stake[], outcomeCount: number): number {
  // A NO is a claim on every outcome, less one on its own.
  const claims = new Array<bigint>(outcomeCount).fill(0n);
  let exposed = 0n;
  for (const { outcome, position, shares, cost } of stakes) {
    exposed += position === 'yes' ? cost : cost - shares;
    claims[outcome] = at(claims, outcome) + (position === 'yes' ? shares : -shares);
  }
  return Math.max(0, Number(exposed - claims.reduce(min)) / Number(ONE));
}

/** An account's weight as of `now`. It grows slowly with money, so that many outweigh one. */
function weightOf(stakes: Stake[], { core }: Market, now: Time): number {
  if (stakes.length === 0) return 0;
  const age = now - Math.max(...stakes.map(({ openedAt }) => openedAt));
  const atRisk = dollarsAtRisk(stakes, core.reserves.length);
  return DOLLAR_WEIGHT * Math.log2(1 + atRisk) * 2 ** (-age / HALF_LIFE_MS);
}

/** An account's stakes as they were before the step that wrote these lines. */
function stakesBefore(market: Market, accountId: string, lines: HoldingLine[]): Stake[] {
  const stakes = new Map(holdingsOf(market, accountId).map((held) => [held, { ...held }]));
  for (const { type, holding, shares, cost, carried = 0n } of lines) {
    const stake = stakes.get(holding) ?? { ...holding };
    const sign = ADDS_SHARES.includes(type) ? -1n : 1n;
    stake.shares += sign * shares;
    stake.cost += sign * (cost + carried);
    stakes.set(holding, stake);
  }
  return [...stakes.values()].filter(({ shares }) => shares > 0n);
}

/** How one batch changes a market's score. It reads only holdings that its orders had loaded. */
export class TrendingChange {
  private readonly weightsBefore = new Map<string, number>();

  constructor(private readonly now: Time) {}

  /** Takes in a step that the market has just made. */
  follow(market: Market, activity: Activity[]): void {
    // A new outcome only renames what is at risk.
    if (market.core.payouts || activity.some(({ type }) => type === 'split')) return;
    const creatorId = at(market.core.provisions, 0).providerId;
    const lines = activity.filter((line) => 'holding' in line);
    for (const [accountId, own] of groupBy(lines, ({ holding }) => holding.accountId)) {
      // What a creator stakes against its own pool is not at risk.
      if (accountId === creatorId || this.weightsBefore.has(accountId)) continue;
      const before = stakesBefore(market, accountId, own);
      this.weightsBefore.set(accountId, weightOf(before, market, this.now));
    }
  }

  applyTo(score: number, market: Market, createdAt: Time): number {
    let change = 0;
    for (const [accountId, before] of this.weightsBefore) {
      change += weightOf(holdingsOf(market, accountId), market, this.now) - before;
    }
    if (change === 0) return score;
    const present = openingScore(this.now);
    const weight = Math.max(0, 2 ** (score - present) + change);
    return Math.max(openingScore(createdAt), present + Math.log2(weight));
  }
}
