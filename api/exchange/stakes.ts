// What each holder stands to be paid. Holders include providers, by all their shares.
import type { Holding } from '../engine/index.ts';
import type { Micros } from '../shared/money.ts';
import { provisionsOf } from './parties.ts';
import type { MarketRow } from './tables.ts';

export interface Stake {
  /** What it is paid if each outcome wins. */
  ifWins: Micros[];
  /** What its shares cost, and what it put into the pool. */
  cost: Micros;
}

/** By account: every provider, and the owners of these holdings. */
export function stakesOf(row: MarketRow, held: Iterable<Holding>): Map<string, Stake> {
  const stakes = new Map<string, Stake>();
  function add(accountId: string, cost: Micros, paidIf: (winner: number) => Micros): void {
    const before = stakes.get(accountId);
    stakes.set(accountId, {
      ifWins: row.outcomeNames.map((_, winner) => (before?.ifWins[winner] ?? 0n) + paidIf(winner)),
      cost: (before?.cost ?? 0n) + cost,
    });
  }

  for (const { providerId, liquidity, shares } of provisionsOf(row)) {
    add(providerId, liquidity, (winner) => shares[winner] ?? 0n);
  }
  for (const { accountId, outcome, position, shares, cost } of held) {
    add(accountId, cost, (winner) => ((winner === outcome) === (position === 'yes') ? shares : 0n));
  }
  return stakes;
}
