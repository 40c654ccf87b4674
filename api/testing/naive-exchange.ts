import * as engine from '../engine/index.ts';
import type { Effects, Market, OrderRequest, Placement, Quote } from '../engine/index.ts';
import { accepted, isRefusal, type Refusal } from '../shared/errors.ts';
import { fromDecimal, sum, type Micros } from '../shared/money.ts';

/** Dollars, shares or a price, as written in a test. */
export const micros = (value: number | string): Micros => fromDecimal(String(value));

export const CLOSES_AT = 1_000_000;
export const STARTING_CASH = micros(100_000_000_000);

export type Terms = Partial<OrderRequest> & Pick<OrderRequest, 'side' | 'size'>;

/** One market with the simplest ledger that could run it: a map of balances and a clock. */
export class NaiveExchange {
  market: Market;
  now = 1;
  readonly balances = new Map<string, Micros>();
  /** By serial, ended ones too. */
  private readonly everHeld = new Map<number, engine.Holding>();
  private placed = 0;

  constructor(liquidity: Micros, prices: Micros[], rate = 0n) {
    const feeTerms = rate > 0n ? { rate, houseId: 'house' } : null;
    const opening = {
      id: 'm',
      providerId: 'funder',
      closesAt: CLOSES_AT,
      liquidity,
      prices,
      feeTerms,
    };
    const { market, effects } = accepted(engine.openMarket(opening, STARTING_CASH));
    this.market = market;
    this.book(effects);
  }

  balance(account: string): Micros {
    return this.balances.get(account) ?? (account.startsWith('cash:') ? STARTING_CASH : 0n);
  }

  /** How far an account's free cash is from where it began. */
  gain(accountId: string): Micros {
    return this.balance(`cash:${accountId}`) - STARTING_CASH;
  }

  prices(): Micros[] {
    return engine.prices(this.market.core);
  }

  request(accountId: string, terms: Terms): OrderRequest {
    return {
      id: `order-${++this.placed}`,
      accountId,
      outcome: 0,
      position: 'yes',
      limitPrice: null,
      worstAveragePrice: null,
      timeInForce: terms.limitPrice ? 'gtc' : 'ioc',
      expiresAt: null,
      ...terms,
    };
  }

  quote(accountId: string, terms: Terms): Quote | Refusal {
    return engine.quoteOrder(this.market, this.request(accountId, terms), this.now);
  }

  attempt(accountId: string, terms: Terms): Placement | Refusal {
    const cash = this.balance(`cash:${accountId}`);
    const result = engine.placeOrder(this.market, this.request(accountId, terms), cash, this.now);
    if (!isRefusal(result)) this.book(result.effects);
    return result;
  }

  place(accountId: string, terms: Terms): Placement {
    return accepted(this.attempt(accountId, terms));
  }

  cancel(accountId: string, orderId: string): Effects {
    return this.book(engine.cancelOrder(this.market, accountId, orderId, this.now));
  }

  amend(order: engine.Order, change: engine.OrderChange): Placement | Refusal {
    const cash = this.balance(`cash:${order.accountId}`);
    const result = engine.amendOrder(this.market, order, change, cash, this.now);
    if (!isRefusal(result)) this.book(result.effects);
    return result;
  }

  redeem(accountId: string) {
    const result = accepted(engine.redeemOffset(this.market, accountId, this.now));
    this.book(result.effects);
    return result;
  }

  release(max = Infinity): Effects {
    return this.book(engine.releaseOrders(this.market, this.now, max));
  }

  provide(providerId: string, amount: Micros, prices = this.prices()): Effects | Refusal {
    const cash = this.balance(`cash:${providerId}`);
    const result = engine.addLiquidity(this.market, { providerId, amount, prices }, cash, this.now);
    return isRefusal(result) ? result : this.book(result);
  }

  withdraw(providerId: string, fraction = micros(1)): Effects | Refusal {
    return (
      engine.refuseExit(this.market.core, providerId, fraction) ??
      this.book(engine.removeLiquidity(this.market, providerId, fraction, this.now))
    );
  }

  /** As the exchange does it, which then clears the book. */
  split(other: number, price: Micros): Effects | Refusal {
    const result = engine.splitOutcome(this.market, other, price, this.now);
    if (isRefusal(result)) return result;
    this.book(result);
    const cleared = this.book(engine.clearBook(this.market, this.now, Infinity));
    return { ...result, activity: [...result.activity, ...cleared.activity] };
  }

  /** All that an account would have gained if each outcome won, with the fees that it is owed. */
  gainsByResult(accountId: string): Micros[] {
    const { core } = this.market;
    const index = core.provisions.findIndex(({ providerId }) => providerId === accountId);
    const pooled = engine.provisionShares(core)[index];
    const fees = engine.withFeesCredited(core)[index]?.feesOwed ?? 0n;
    const money = this.gain(accountId) + this.balance(`reserved:${accountId}`) + fees;
    const held = engine.holdingsOf(this.market, accountId);
    return core.reserves.map((_, winner) => {
      const winning = held.filter((h) => (h.outcome === winner) === (h.position === 'yes'));
      return money + (pooled?.[winner] ?? 0n) + sum(winning.map(({ shares }) => shares));
    });
  }

  payOut(max = Infinity): { effects: Effects; done: boolean } {
    if (engine.needsNetPaid(this.market)) this.market.netPaid = this.netPaid();
    const result = engine.payOut(this.market, this.now, max);
    this.book(result.effects);
    return result;
  }

  netPaid(): Map<string, Micros> {
    return engine.netPaidByAccount([...this.everHeld.values()]);
  }

  /** A copy of all that a ledger would store, in the order of its making. */
  stored(): { core: engine.MarketCore; holdings: engine.Holding[]; orders: engine.Order[] } {
    const { core, holdings, traders } = this.market;
    const orders = [...traders.values()]
      .flatMap((trader) => [...trader.orders.values()].map(({ order }) => ({ ...order })))
      .sort((a, b) => a.serial - b.serial);
    return { core: structuredClone(core), holdings: [...holdings].map((h) => ({ ...h })), orders };
  }

  restart(): void {
    const { core, holdings, orders } = this.stored();
    this.market = engine.restoreMarket(core, holdings.reverse(), orders.reverse());
  }

  private book(effects: Effects): Effects {
    for (const holding of effects.holdings) this.everHeld.set(holding.serial, holding);
    for (const { from, to, amount } of effects.postings) {
      if (amount <= 0n) throw new Error(`A posting of ${amount} from ${from} to ${to}`);
      if (this.balance(from) < amount) throw new Error(`A posting overdraws ${from}`);
      this.balances.set(from, this.balance(from) - amount);
      this.balances.set(to, this.balance(to) + amount);
    }
    return effects;
  }
}

export function exchange(liquidity = 1_000, prices = [0.5, 0.5], rate = 0): NaiveExchange {
  return new NaiveExchange(micros(liquidity), prices.map(micros), micros(rate));
}

type Extras = Partial<OrderRequest>;

export function spend(amount: number | string, extras: Extras = {}): Terms {
  return { side: 'buy', size: { amount: micros(amount) }, ...extras };
}

export function buy(shares: number | string, price: number | null, extras: Extras = {}): Terms {
  const limitPrice = price === null ? null : micros(price);
  return { side: 'buy', size: { shares: micros(shares) }, limitPrice, ...extras };
}

export function sell(shares: number | string, price: number | null, extras: Extras = {}): Terms {
  return { ...buy(shares, price, extras), side: 'sell' };
}

export function sellAll(extras: Extras = {}): Terms {
  return { side: 'sell', size: { all: true }, ...extras };
}
