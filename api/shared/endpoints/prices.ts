import { z } from 'zod';
import { MIN_LIQUIDITY } from '../limits.ts';
import { COINS } from '../markets/coins.ts';
import { PERIODS, SOURCE_STATES } from '../markets/price-markets.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  instant,
  microsAtLeast,
  nothing,
  oneOf,
  positiveMicros,
  requestId,
  tickPrice,
  timestamp,
} from './fields.ts';
import { inMarket, marketView } from './markets.ts';

const coin = z.enum(COINS);

/** A source's last trade, in dollars, and a time at which that was still so. */
const latestPrice = z.object({ price: z.number(), at: timestamp }).nullable();

/** Null until it is read. It has the price and the minute that gave it, or why there is none. */
const reading = z
  .union([z.object({ price: z.number(), minute: timestamp }), z.object({ missing: z.string() })])
  .nullable();

export const priceTermsView = z.object({
  coin,
  kind: z.enum([...PERIODS, 'above']),
  /** When an up-or-down market's period begins. */
  startsAt: timestamp.nullable(),
  /** The price that an "above" market asks about. */
  threshold: z.number().nullable(),
  endsAt: timestamp,
  /** Practice mode makes its prices up. */
  simulated: z.boolean(),
  sources: z.array(
    z.object({
      name: z.string(),
      latest: latestPrice,
      start: reading,
      end: reading,
      /** By this source alone: an outcome's name, or `Tie`. */
      result: z.string().nullable(),
    }),
  ),
  /** The feed has no result to give, so an operator decides. */
  needsOperator: z.boolean(),
  /** The earliest later market of its series that still trades. */
  next: z.object({ marketId: z.string(), startsAt: timestamp }).nullable(),
});

export const priceBoardView = z.object({
  simulated: z.boolean(),
  /** Those on which a market can be created. */
  coins: z.array(z.object({ coin, latest: latestPrice })),
  /** The up-or-down markets that still trade, by their start. */
  markets: z.array(z.object({ coin, kind: z.enum(PERIODS), market: marketView })),
});

export const pricesConsoleView = z.object({
  simulated: z.boolean(),
  sources: z.array(
    z.object({
      name: z.string(),
      coin,
      state: z.enum(SOURCE_STATES),
      problem: z.string().nullable(),
      latest: latestPrice,
      attemptedAt: timestamp.nullable(),
    }),
  ),
  /** What the house puts into each up-or-down market, and into all of them in a day. */
  poolSize: decimal,
  dailyStake: decimal,
  /** Whether the house can fund another. */
  house: z.enum(['ready', 'empty', 'capped', 'limited']),
});

export const priceEndpoints = {
  priceBoard: endpoint({
    route: 'GET /api/price-markets',
    access: 'public',
    summary: "The host's coins with their prices, and the up-or-down markets that trade",
    input: nothing,
    output: priceBoardView,
  }),
  getPriceTerms: endpoint({
    route: 'GET /api/price-markets/:marketId',
    access: 'public',
    summary: "What settles a price market, with each source's figures so far",
    input: inMarket,
    output: priceTermsView,
  }),
  createPriceMarket: endpoint({
    route: 'POST /api/price-markets',
    access: 'user',
    summary: 'Open a market on whether a coin will be above a price, and fund its pool from cash',
    input: z.object({
      id: requestId,
      coin: oneOf(COINS),
      threshold: positiveMicros.describe('In dollars'),
      endDate: instant.describe('A whole minute, from 5 minutes to a year ahead'),
      probability: tickPrice.describe('Of Yes, at which the pool opens'),
      liquidity: microsAtLeast(MIN_LIQUIDITY),
    }),
    output: marketView,
    rateLimit: 'writes',
    inBlockedCountry: 'refused',
    repeat: 'ledger',
  }),
  pricesConsole: endpoint({
    route: 'GET /api/operator/prices',
    access: 'operator',
    summary: "The price sources' health, and what the house stakes on price markets",
    input: nothing,
    output: pricesConsoleView,
  }),
};
