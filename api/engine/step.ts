import type { LedgerAccount } from '../shared/custody/ledger-accounts.ts';
import { invariant } from '../shared/invariant.ts';
import type { FeeEarner } from '../shared/markets/trading.ts';
import { ONE, type Micros } from '../shared/money.ts';
import type { PriceLevel } from './book.ts';
import type { Market } from './market.ts';
import { isBinary, opposite } from './terms.ts';
import type { Effects, Holding, LevelChange, Time } from './types.ts';

export const noEffects = (): Effects => ({
  postings: [],
  orders: [],
  holdings: [],
  trades: [],
  activity: [],
  levels: [],
});

/** One change to a market while it is being made, and the record of all that it touches. */
export class Step {
  readonly market: Market;
  readonly now: Time;
  readonly effects = noEffects();
  private readonly levels: PriceLevel[] = [];

  constructor(market: Market, now: Time) {
    this.market = market;
    this.now = now;
  }

  post(from: LedgerAccount, to: LedgerAccount, amount: Micros): void {
    invariant(amount >= 0n, 'no posting is negative');
    if (amount > 0n) this.effects.postings.push({ from, to, amount });
  }

  collect(from: LedgerAccount, amount: Micros): void {
    this.market.core.collateral += amount;
    this.post(from, `market:${this.market.core.id}`, amount);
  }

  pay(accountId: string, amount: Micros): void {
    this.market.core.collateral -= amount;
    this.post(`market:${this.market.core.id}`, `cash:${accountId}`, amount);
  }

  /** Passes on part of a fee that the market's account holds. */
  shareFee(accountId: string, amount: Micros, earnedAs: FeeEarner): void {
    if (amount === 0n) return;
    this.post(`market:${this.market.core.id}`, `cash:${accountId}`, amount);
    this.effects.activity.push({ type: 'fee_share', accountId, amount, earnedAs });
  }

  touchHolding(holding: Holding): void {
    // Nearly every step touches one or two, for which a list is far cheaper than a set.
    if (!this.effects.holdings.includes(holding)) this.effects.holdings.push(holding);
  }

  touchLevel(level: PriceLevel): void {
    // A level can empty and be made anew in one step; the newer one tells its size.
    const index = this.levels.findLastIndex(
      ({ ladder, price }) => ladder === level.ladder && price === level.price,
    );
    this.levels[index === -1 ? this.levels.length : index] = level;
  }

  finish(): Effects {
    const changes: LevelChange[] = this.effects.levels;
    for (const { ladder, price, shares } of this.levels) {
      changes.push({ outcome: ladder.outcome, side: ladder.side, price, shares });
      if (isBinary(this.market.core)) {
        changes.push({ outcome: 1, side: opposite(ladder.side), price: ONE - price, shares });
      }
    }
    return this.effects;
  }
}
