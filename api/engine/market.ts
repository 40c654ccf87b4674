import { at, invariant } from '../shared/invariant.ts';
import { priceOf, type Depth, type Level } from '../shared/markets/pricing.ts';
import type { Position } from '../shared/markets/trading.ts';
import { ONE, type Micros } from '../shared/money.ts';
import { dequeue, emptyBook, enqueue, isDust, type Book, type BookEntry } from './book.ts';
import { ExpiryQueue } from './expiries.ts';
import { poolFromReserves, roundedPrices, type Pool } from './pool.ts';
import { asTraded, bookSideOf, isBinary, opposite, type BookSide, type Claim } from './terms.ts';
import type { Holding, MarketCore, Order, Time } from './types.ts';

/** What one account has open in a market. */
interface Trader {
  /** By `slotOf`. */
  holdings: Map<number, Holding>;
  orders: Map<string, BookEntry>;
}

/** Whose holdings a market has in memory, while that is not everyone's. */
interface LoadedHolders {
  known: Set<string>;
  /** Those who have a resting order and are not yet known. Any order may meet theirs. */
  awaited: Set<string>;
}

/** A market in memory. All but `core` indexes its holdings and open orders. */
export interface Market {
  core: MarketCore;
  /** The pool as last worked out from `core`. Read it through `poolOf`. */
  pool: Pool;
  /** One for each outcome, or one in all when there are two outcomes. */
  books: Book[];
  restingShares: Micros;
  expiries: ExpiryQueue;
  /** Orders too small to rest, which format 2 could store. They never fill, and await release. */
  dust: Set<BookEntry>;
  /** Those that have shares. Oldest first, once all are in memory. */
  holdings: Set<Holding>;
  traders: Map<string, Trader>;
  /** Null when every holding is in memory. */
  loadedHolders: LoadedHolders | null;
  /** By account, over ended holdings too. Null until a refund needs it. */
  netPaid: Map<string, Micros> | null;
}

export const bySerial = (a: { serial: number }, b: { serial: number }): number =>
  a.serial - b.serial;

/** Gives each outcome that has been added its book. */
export function addMissingBooks({ core, books }: Market): void {
  const wanted = isBinary(core) ? 1 : core.reserves.length;
  while (books.length < wanted) books.push(emptyBook(books.length));
}

/** Rebuilds a market from its stored parts, which become its own. Holdings may be left for later. */
export function restoreMarket(
  core: MarketCore,
  holdings: Holding[] | null,
  orders: Order[],
): Market {
  const market: Market = {
    core,
    pool: poolFromCore(core),
    books: [],
    restingShares: 0n,
    expiries: new ExpiryQueue(),
    dust: new Set(),
    holdings: new Set(),
    traders: new Map(),
    loadedHolders: holdings ? null : { known: new Set(), awaited: new Set() },
    netPaid: null,
  };
  addMissingBooks(market);
  for (const holding of holdings?.toSorted(bySerial) ?? []) addHolding(market, holding);
  for (const order of orders.toSorted(bySerial)) addOrder(market, order);
  return market;
}

export function isTrading(core: MarketCore, now: Time): boolean {
  return now < core.closesAt && core.payouts === null;
}

export function isPoolClosed(
  { poolClosesAt }: Pick<MarketCore, 'poolClosesAt'>,
  now: Time,
): boolean {
  return poolClosesAt !== undefined && poolClosesAt <= now;
}

function poolFromCore(core: MarketCore): Pool {
  return poolFromReserves(Number(core.liquidityParameter), core.reserves);
}

/** Reserves are replaced and never changed in place, so the same list means the same pool. */
export function poolOf(market: Market): Pool {
  if (market.pool.reserves !== market.core.reserves) market.pool = poolFromCore(market.core);
  return market.pool;
}

/** The price of each outcome: the pool's, or the book's after it. They sum to exactly $1. */
export function prices(core: MarketCore): Micros[] {
  const { bookPrice } = core;
  return bookPrice === undefined ? roundedPrices(poolFromCore(core)) : [bookPrice, ONE - bookPrice];
}

/** The resting orders on an outcome by price level, best first, in terms of YES. */
export function bookDepth(market: Market, outcome: number, maxLevels: number): Depth {
  const traded = asTraded(market.core, { outcome, position: 'yes' });
  const book = at(market.books, traded.outcome);
  const levels = (side: BookSide): Level[] =>
    book[traded.position === 'yes' ? side : opposite(side)].levels
      .slice(0, maxLevels)
      .map(({ price, shares }) => ({ price: priceOf(traded.position, price), shares }));
  return { bids: levels('bid'), asks: levels('ask') };
}

/** Numbers the claims so that the two which add up to a dollar differ in the last bit. */
function slotOf(core: MarketCore, claim: Claim): number {
  const { outcome, position } = asTraded(core, claim);
  return 2 * outcome + (position === 'yes' ? 0 : 1);
}

export function knowsHolder({ loadedHolders }: Market, accountId: string): boolean {
  return loadedHolders === null || loadedHolders.known.has(accountId);
}

export function findHolding(
  market: Market,
  accountId: string,
  outcome: number,
  position: Position,
): Holding | undefined {
  invariant(knowsHolder(market, accountId), "the account's holdings are in memory");
  return market.traders.get(accountId)?.holdings.get(slotOf(market.core, { outcome, position }));
}

export function holdingsOf(market: Market, accountId: string): Holding[] {
  return [...(market.traders.get(accountId)?.holdings.values() ?? [])];
}

/** The same account's holding that pays exactly when this one does not. */
export function findComplement(market: Market, holding: Holding): Holding | undefined {
  return market.traders.get(holding.accountId)?.holdings.get(slotOf(market.core, holding) ^ 1);
}

export function findEntry(
  market: Market,
  accountId: string,
  orderId: string,
): BookEntry | undefined {
  return market.traders.get(accountId)?.orders.get(orderId);
}

/** An account's order, while it is open. */
export function findOrder(market: Market, accountId: string, orderId: string): Order | undefined {
  return findEntry(market, accountId, orderId)?.order;
}

/** An account's resting sales of one holding, oldest first. */
export function restingSales(market: Market, holding: Holding): BookEntry[] {
  const slot = slotOf(market.core, holding);
  const entries = [...(market.traders.get(holding.accountId)?.orders.values() ?? [])];
  return entries.filter(
    ({ order }) => order.side === 'sell' && slotOf(market.core, order) === slot,
  );
}

function traderOf({ traders }: Market, accountId: string): Trader {
  let trader = traders.get(accountId);
  if (!trader) traders.set(accountId, (trader = { holdings: new Map(), orders: new Map() }));
  return trader;
}

function forgetIfIdle(market: Market, accountId: string, { holdings, orders }: Trader): void {
  if (holdings.size === 0 && orders.size === 0) market.traders.delete(accountId);
}

export function addHolding(market: Market, holding: Holding): void {
  market.holdings.add(holding);
  traderOf(market, holding.accountId).holdings.set(slotOf(market.core, holding), holding);
}

export function removeHolding(market: Market, holding: Holding): void {
  const trader = traderOf(market, holding.accountId);
  market.holdings.delete(holding);
  trader.holdings.delete(slotOf(market.core, holding));
  forgetIfIdle(market, holding.accountId, trader);
}

export function addOrder(market: Market, order: Order): BookEntry {
  const { limitPrice } = order;
  invariant(limitPrice !== null && limitPrice < ONE, 'a resting order has a price under $1');
  const { outcome, position } = asTraded(market.core, order);
  const ladder = at(market.books, outcome)[bookSideOf(order.side, position)];
  const entry = enqueue(ladder, priceOf(position, limitPrice), order);

  market.restingShares += order.remaining;
  if (order.expiresAt !== null) market.expiries.add(entry);
  if (isDust(order.remaining, limitPrice)) market.dust.add(entry);
  if (!knowsHolder(market, order.accountId)) market.loadedHolders?.awaited.add(order.accountId);
  traderOf(market, order.accountId).orders.set(order.id, entry);
  return entry;
}

/** Takes shares off a resting order, and the order out of the book when none remain. */
export function shrinkOrder(market: Market, entry: BookEntry, shares: Micros): void {
  const { order } = entry;
  order.remaining -= shares;
  entry.level.shares -= shares;
  market.restingShares -= shares;
  if (order.remaining > 0n) return;

  dequeue(entry);
  market.dust.delete(entry);
  if (order.expiresAt !== null) market.expiries.remove(entry);
  const trader = traderOf(market, order.accountId);
  trader.orders.delete(order.id);
  forgetIfIdle(market, order.accountId, trader);
}

export function setExpiry({ expiries }: Market, entry: BookEntry, expiresAt: Time | null): void {
  if (entry.order.expiresAt === expiresAt) return;
  if (entry.order.expiresAt !== null) expiries.remove(entry);
  entry.order.expiresAt = expiresAt;
  if (expiresAt !== null) expiries.add(entry);
}
