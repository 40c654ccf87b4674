import { z } from 'zod';
import { endpoint } from './endpoint.ts';
import { decimal, instant, outcomeIdOrName, paging, timestamp } from './fields.ts';
import { inMarket } from './markets.ts';

const SECONDS = 'must be a whole number of seconds, from 10 to a year';

const candleView = z.object({
  time: timestamp.describe('When its period begins'),
  open: decimal.describe('The price that stood then'),
  high: decimal,
  low: decimal,
  close: decimal,
  volume: decimal.nullable().describe('Dollars, in the whole market. Null where none was recorded'),
});

export type CandleView = z.output<typeof candleView>;

const candleQuery = inMarket.extend({
  outcome: outcomeIdOrName.optional().describe('By default the first'),
  seconds: z.coerce
    .number<number | string>(SECONDS)
    .int(SECONDS)
    .min(10, SECONDS)
    .max(366 * 86_400, SECONDS)
    .default(3_600)
    .describe('The length of a period. Periods are counted from 1970, in UTC'),
  from: instant.optional().describe('The first period is the one that holds this time'),
  to: instant.optional().describe('Every period begins before this'),
  ...paging,
});

export type CandleQuery = z.output<typeof candleQuery>;

export const candleEndpoints = {
  listCandles: endpoint({
    route: 'GET /api/markets/:marketId/candles',
    access: 'public',
    summary:
      "An outcome's prices by period, oldest first. A period in which nothing happened is left out",
    input: candleQuery,
    output: z.array(candleView),
    paged: true,
  }),
};
