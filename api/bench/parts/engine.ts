// The engine does more for each order than a bare book: it prices the pool, holds the cash, keeps
// the positions and writes the postings. Both are given the same orders.
import { OrderBook, Side } from 'nodejs-order-book';
import { openMarket, placeOrder, type OrderRequest } from '../../engine/index.ts';
import { accepted } from '../../shared/errors.ts';
import { at, invariant } from '../../shared/invariant.ts';
import { MIN_LIQUIDITY } from '../../shared/limits.ts';
import { MAX_AMOUNT, ONE, TICK } from '../../shared/money.ts';
import { median } from '../figures.ts';
import { seeded } from '../random.ts';
import { ratio, type Line } from '../report.ts';

const RESTING = 50_000;
const TIMED = 50_000;
const ACCOUNTS = Array.from({ length: 1_000 }, (_, account) => `account${account}`);
const ROUNDS = 7;

interface LimitOrder {
  id: string;
  buys: boolean;
  ticks: number;
  shares: number;
}

/** Places the first orders untimed, and answers with a function that places the rest. */
type Contender = (resting: LimitOrder[], timed: LimitOrder[]) => () => void;

/** Orders lie within 20¢ of the middle. One in `crossingEvery` reaches across the whole book. */
function limitOrders(name: string, count: number, crossingEvery = Infinity): LimitOrder[] {
  const random = seeded(count + name.length);
  return Array.from({ length: count }, (_, index) => {
    const buys = random(2) === 0;
    const away = (index + 1) % crossingEvery === 0 ? -200 : 1 + random(200);
    return {
      id: `${name}${index}`,
      buys,
      ticks: 500 + (buys ? -away : away),
      shares: 1 + random(100),
    };
  });
}

/** An offer of Yes is a bid for No, as a trader who holds no shares makes it. */
function toRequest({ id, buys, ticks, shares }: LimitOrder, index: number): OrderRequest {
  return {
    id,
    accountId: at(ACCOUNTS, (2 * index + Number(buys)) % ACCOUNTS.length),
    outcome: 0,
    position: buys ? 'yes' : 'no',
    side: 'buy',
    size: { shares: BigInt(shares) * ONE },
    limitPrice: BigInt(buys ? ticks : 1000 - ticks) * TICK,
    worstAveragePrice: null,
    timeInForce: 'gtc',
    expiresAt: null,
  };
}

const hunch: Contender = (resting, timed) => {
  const prices = [ONE / 2n, ONE / 2n];
  const opening = { id: 'm', providerId: 'f', closesAt: 1, liquidity: MIN_LIQUIDITY, prices };
  const { market } = accepted(openMarket(opening, MAX_AMOUNT));
  const placeAll = (requests: OrderRequest[]): void => {
    for (const request of requests) accepted(placeOrder(market, request, MAX_AMOUNT, 0));
  };
  placeAll(resting.map(toRequest));
  const requests = timed.map(toRequest);
  return () => placeAll(requests);
};

const peer: Contender = (resting, timed) => {
  const book = new OrderBook();
  const convert = ({ id, buys, ticks, shares }: LimitOrder): Parameters<OrderBook['limit']>[0] => ({
    id,
    side: buys ? Side.BUY : Side.SELL,
    size: shares,
    price: ticks,
  });
  const placeAll = (orders: ReturnType<typeof convert>[]): void => {
    for (const order of orders) if (book.limit(order).err) throw new Error('The book refused');
  };
  placeAll(resting.map(convert));
  const orders = timed.map(convert);
  return () => placeAll(orders);
};

function race(work: string, crossingEvery?: number): Line {
  const rateOf = (contender: Contender): number => {
    // Made anew, since V8 changes a string once it has been a key, and a real order's id is new.
    const timed = limitOrders('new', TIMED, crossingEvery);
    const place = contender(limitOrders('resting', RESTING), timed);
    // Neither pays for the other's garbage, nor for that of its own set-up.
    invariant(globalThis.gc, 'Node runs with --expose-gc');
    globalThis.gc();
    const began = performance.now();
    place();
    return (TIMED / (performance.now() - began)) * 1000;
  };
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: rateOf(hunch),
    theirs: rateOf(peer),
  }));
  const ours = median(rounds.map((round) => round.ours));
  const theirs = median(rounds.map((round) => round.theirs));
  return ratio(work, [ours, '/s'], ['nodejs-order-book', theirs], { atLeast: 1 });
}

export function engine(): Promise<Line[]> {
  return Promise.resolve([
    race('Engine: limit orders that rest'),
    race('Engine: half of them cross', 2),
  ]);
}
