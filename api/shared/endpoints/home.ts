import { z } from 'zod';
import { POSITIONS, SIDES } from '../markets/trading.ts';
import { endpoint } from './endpoint.ts';
import { decimal, instant, noContent, nothing, timestamp } from './fields.ts';
import { marketView } from './markets.ts';

const onOutcome = { market: marketView, outcomeId: z.string(), position: z.enum(POSITIONS) };

export const recapItemView = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('result'),
    market: marketView,
    /** What the shares held at the end paid, and that less their cost. Null if it was only watched. */
    paid: z.object({ amount: decimal, profit: decimal }).nullable(),
  }),
  z.object({
    kind: z.literal('fill'),
    ...onOutcome,
    side: z.enum(SIDES),
    shares: decimal,
    price: decimal,
  }),
  z.object({
    kind: z.literal('move'),
    ...onOutcome,
    /** The outcome's at the last visit, or after the account's own last trade if that is later. */
    fromProbability: decimal,
    /** Null if it is only watched. */
    shares: decimal.nullable(),
  }),
]);

export const recapView = z.object({
  /** When the last visit ended. Null during the first. */
  since: timestamp.nullable(),
  asOf: timestamp,
  /** Results, then fills of resting orders and stops, then the biggest moves. */
  items: z.array(recapItemView),
  /** How many results and fills found no room in `items`. */
  omitted: z.number(),
});

export const highlightsView = z.object({
  movers: z.array(marketView),
  endingSoon: z.array(marketView),
  pinned: z.array(marketView),
});

export const homeEndpoints = {
  listMovers: endpoint({
    route: 'GET /api/movers',
    access: 'public',
    summary: 'The markets that moved most in a day, weighted by how widely they are held',
    input: nothing,
    output: z.array(marketView),
  }),
  getHighlights: endpoint({
    route: 'GET /api/highlights',
    access: 'public',
    summary: 'The movers, the traded markets that end within a week, and the pinned ones',
    input: nothing,
    output: highlightsView,
  }),
  getRecap: endpoint({
    route: 'GET /api/recap',
    access: 'user',
    keyScope: 'read',
    summary: 'What changed since your last visit, in the markets that you hold and watch',
    input: nothing,
    output: recapView,
  }),
  markRecapSeen: endpoint({
    route: 'POST /api/recap/seen',
    access: 'user',
    summary: 'Record a visit. The next one begins after 30 minutes without any',
    input: z.object({ at: instant.describe('The `asOf` of the recap that was shown') }),
    output: noContent,
    repeat: 'harmless',
  }),
};
