import { z } from 'zod';
import { PERIODS } from '../markets/leaderboard.ts';
import { POSITIONS } from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import { decimal, oneOf, pageSize, resourceId, timestamp } from './fields.ts';
import { categorySlug } from './markets.ts';

/** Realised profit, and the dollars bought and sold. */
const figures = { profit: decimal, volume: decimal };

export const leaderView = z.object({
  /** Equal profits share a rank. */
  rank: z.number(),
  handle: z.string(),
  demo: z.boolean(),
  ...figures,
});

export const leaderboardView = z.object({
  /** When the period began; null for all time. */
  since: timestamp.nullable(),
  leaders: z.array(leaderView),
  /** The caller's own line, however far down. */
  you: leaderView.nullable(),
});

/** By the nearest 10%. Only those that hold an outcome. */
const buckets = z.array(
  z.object({ percent: z.number(), count: z.number(), cameTrue: z.number(), averagePrice: decimal }),
);

export const profileView = z.object({
  handle: z.string(),
  demo: z.boolean(),
  joinedAt: timestamp,
  /** There is no rank until something has been realised in the period. */
  periods: z.record(z.enum(PERIODS), z.object({ rank: z.number().nullable(), ...figures })),
  /** For all time, most profitable first. */
  categories: z.array(z.object({ slug: z.string(), ...figures })),
  /** The positions last sold out or paid.  */
  results: z.array(
    z.object({
      id: z.string(),
      market: z.object({ id: z.string(), title: z.string(), outcomeCount: z.number() }),
      outcome: z.object({ id: z.string(), name: z.string() }),
      position: z.enum(POSITIONS),
      cost: decimal,
      profit: decimal,
      settledAt: timestamp,
    }),
  ),
  /** All-time profit at the end of each UTC day on which it changed, oldest first. */
  profitHistory: z.array(z.object({ day: timestamp, profit: decimal })),
  /** The sides that they bought in others' markets that have a winner, by the price paid. */
  calibration: buckets,
});

export const accuracyView = z.object({
  marketCount: z.number(),
  /** From 0, which is perfect, to 1. Null with no markets. */
  brierScore: z.number().nullable(),
  /** What equal odds on every outcome would have scored on the same markets. */
  evenOddsScore: z.number().nullable(),
  buckets,
});

export const leaderboardEndpoints = {
  leaderboard: endpoint({
    route: 'GET /api/leaderboard',
    access: 'optional',
    keyScope: 'read',
    summary:
      'Of those who show it, the traders with most realised profit this week, this month or ever',
    input: z.object({
      period: oneOf(PERIODS).default('all'),
      category: categorySlug.optional(),
      limit: pageSize(50),
    }),
    output: leaderboardView,
  }),
  publicProfile: endpoint({
    route: 'GET /api/profiles/:handle',
    access: 'optional',
    keyScope: 'read',
    summary: "A trader's record, if they chose to show it or it is the caller's own",
    input: z.object({ handle: resourceId }),
    output: profileView,
  }),
  accuracy: endpoint({
    route: 'GET /api/accuracy',
    access: 'public',
    summary: 'How often outcomes came true, by their price over the last day of trading',
    input: z.object({ category: categorySlug.optional() }),
    output: accuracyView,
  }),
};
