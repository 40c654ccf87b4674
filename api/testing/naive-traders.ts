import fc from 'fast-check';
import {
  findHolding,
  prices,
  type Effects,
  type OrderRequest,
  type Placement,
} from '../engine/index.ts';
import { isRefusal, type Refusal } from '../shared/errors.ts';
import { priceOf } from '../shared/markets/pricing.ts';
import { max, min, ONE, sum, TICK, type Micros } from '../shared/money.ts';
import { NaiveExchange } from './naive-exchange.ts';

export const TRADERS = ['a', 'b', 'c', 'd'];

/** `HUNCH_FUZZ=100` runs a hundred times the cases, and `HUNCH_FUZZ_SEED` other ones. */
export function runs(cases: number): { numRuns: number; seed: number } {
  const { HUNCH_FUZZ = 1, HUNCH_FUZZ_SEED = 1 } = process.env;
  return { numRuns: cases * Number(HUNCH_FUZZ), seed: Number(HUNCH_FUZZ_SEED) };
}

const evenly = (least: number, most: number): fc.Arbitrary<number> =>
  fc.noBias(fc.integer({ min: least, max: most }));

/** Millionths, spread evenly over the powers of ten from `least` to `most`, round and ragged. */
export function magnitudes(least: number, most: number): fc.Arbitrary<Micros> {
  const digits = fc.oneof(fc.constantFrom(1e6, 2e6, 5e6, 1e7), evenly(1e6, 1e7));
  return fc
    .tuple(digits, evenly(least, most - 1))
    .map(([leading, power]) => (BigInt(leading) * 10n ** BigInt(power)) / ONE);
}

function pricesFrom(weights: number[]): Micros[] {
  const spare = 1_000 - weights.length;
  const total = weights.reduce((a, b) => a + b);
  const [, ...rest] = weights.map((w) => BigInt(1 + Math.floor((spare * w) / total)) * TICK);
  return [ONE - sum(rest), ...rest];
}

export function openings(outcomes = fc.constantFrom(2, 2, 3, 3, 3, 4, 5, 8, 50)) {
  const weight = fc.constantFrom(1, 1, 1, 2, 3, 5, 40, 5_000);
  return fc.record({
    liquidity: fc.oneof(magnitudes(7, 10), magnitudes(7, 15)),
    prices: outcomes.chain((n) => fc.array(weight, { minLength: n, maxLength: n }).map(pricesFrom)),
  });
}

export const orderMoves = fc.record({
  kind: fc.constant('order' as const),
  accountId: fc.constantFrom(...TRADERS),
  outcome: fc.oneof(evenly(0, 2), evenly(0, 49)),
  position: fc.constantFrom('yes', 'no'),
  side: fc.constantFrom('buy', 'buy', 'sell'),
  unit: fc.constantFrom('amount', 'amount', 'shares', 'shares', 'all'),
  size: fc.oneof(magnitudes(0, 15), magnitudes(4, 9)),
  /** Thousandths of the pool's `b`, or of the holding, to trade in place of `size`. */
  portion: fc.option(evenly(1, 1_000), { freq: 2 }),
  /** How far the limit stands back from the pool's price. */
  ticks: fc.option(fc.oneof(evenly(-2, 4), evenly(0, 40), evenly(-300, 300)), { freq: 3 }),
  timeInForce: fc.constantFrom('gtc', 'gtc', 'gtc', 'gtc', 'gtc', 'ioc', 'fok', 'post_only'),
  lifetime: fc.option(evenly(1, 30), { freq: 2 }),
});

const moves = fc.oneof(
  { weight: 17, arbitrary: orderMoves },
  fc.record({ kind: fc.constant('cancel' as const), pick: fc.nat() }),
  fc.record({ kind: fc.constant('wait' as const), time: evenly(1, 10) }),
  fc.record({ kind: fc.constant('release' as const), most: evenly(1, 4) }),
);

export function scenarios(outcomes?: Parameters<typeof openings>[0]) {
  return fc.record({
    opening: openings(outcomes),
    moves: fc.array(moves, { maxLength: 80, size: 'max' }),
  });
}

type ValueOf<T> = T extends fc.Arbitrary<infer Value> ? Value : never;
export type Scenario = ValueOf<ReturnType<typeof scenarios>>;
export type Move = ValueOf<typeof moves>;

export function open({ opening }: Pick<Scenario, 'opening'>): NaiveExchange {
  return new NaiveExchange(opening.liquidity, opening.prices);
}

/** Fits a random order to the market, so that most land near its price and sell what is held. */
export function requestFor(venue: NaiveExchange, move: ValueOf<typeof orderMoves>): OrderRequest {
  const { accountId, side, unit, portion, ticks, timeInForce, lifetime } = move;
  const { core, holdings } = venue.market;
  const owned = [...holdings].filter((holding) => holding.accountId === accountId);
  const { outcome, position } = (side === 'sell' ? owned[move.outcome % owned.length] : null) ?? {
    outcome: move.outcome % core.reserves.length,
    position: move.position,
  };

  const held = findHolding(venue.market, accountId, outcome, position)?.shares ?? 0n;
  const whole = side === 'buy' ? core.liquidityParameter / 3n : held;
  const size = portion === null ? move.size : (whole * BigInt(portion)) / 1_000n;
  const nearest = (priceOf(position, prices(core)[outcome]!) + TICK / 2n) / TICK;
  const limit = nearest + BigInt(ticks ?? 0) * (side === 'buy' ? -1n : 1n);

  return venue.request(accountId, {
    outcome,
    position,
    side,
    size:
      unit === 'all' && side === 'sell'
        ? { all: true }
        : unit === 'amount'
          ? { amount: size }
          : { shares: size },
    limitPrice: ticks === null ? null : max(1n, min(limit, 999n)) * TICK,
    timeInForce: ticks === null ? 'ioc' : timeInForce,
    expiresAt: lifetime === null ? null : venue.now + lifetime,
  });
}

export interface Played {
  /** Absent when the move was refused, or only let time pass. */
  effects?: Effects;
  request?: OrderRequest;
  placement?: Placement;
  refusal?: Refusal;
}

export function play(venue: NaiveExchange, move: Move): Played {
  switch (move.kind) {
    case 'order': {
      const request = requestFor(venue, move);
      const result = venue.attempt(request.accountId, request);
      if (isRefusal(result)) return { request, refusal: result };
      return { request, placement: result, effects: result.effects };
    }
    case 'cancel': {
      const { orders } = venue.stored();
      const order = orders[move.pick % orders.length];
      return order ? { effects: venue.cancel(order.accountId, order.id) } : {};
    }
    case 'release':
      return { effects: venue.release(move.most) };
    case 'wait':
      venue.now += move.time;
      return {};
  }
}
