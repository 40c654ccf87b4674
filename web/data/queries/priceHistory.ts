import { serverNow } from '#shared/client/server-clock';
import { MAX_HISTORY_POINTS } from '#shared/limits';
import type { ChartRange } from '#shared/markets/trading';
import type { PricePointView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { pricesOf, type Prices } from '../live/latestOdds.ts';

const HOUR = 3_600_000;
const RANGE_MS = {
  '1H': HOUR,
  '6H': 6 * HOUR,
  '1D': 24 * HOUR,
  '1W': 168 * HOUR,
  '1M': 720 * HOUR,
  ALL: Infinity,
};
/** Charts count in seconds, and need each point to be later than the one before. */
const LEAST_STEP_MS = 1_000;

/** Moves the last point to now. It stays behind as history once it is a step past the one before. */
export function withLatestPoint(
  points: PricePointView[],
  range: ChartRange,
  prices: Prices,
  now: number,
): PricePointView[] {
  const [first, previous, last] = [points[0], points.at(-2), points.at(-1)];
  if (!first || !last) return [{ time: new Date(now).toISOString(), prices }];
  if (Object.keys(prices).every((id) => last.prices[id] === prices[id])) return points;

  const timeOf = (point: PricePointView): number => Date.parse(point.time);
  const step = (timeOf(last) - timeOf(first)) / MAX_HISTORY_POINTS;
  const stays = !previous || timeOf(last) - timeOf(previous) >= Math.max(step, 2 * LEAST_STEP_MS);
  const time = Math.max(now, timeOf(last) + (stays ? LEAST_STEP_MS : 0));
  const kept = stays ? points : points.slice(0, -1);
  // The last point from before the range gives the price at its start.
  const start = kept.filter((point) => timeOf(point) <= time - RANGE_MS[range]).length - 1;
  return [...kept.slice(Math.max(0, start)), { time: new Date(time).toISOString(), prices }];
}

export const priceHistoryQuery = defineQuery({
  scope: 'public',
  key: ({ marketId, range }: { marketId: string; range: ChartRange }) => [
    'in-market',
    marketId,
    'history',
    range,
  ],
  fetch: (params, request) => api.call('GET /api/markets/:marketId/history', params, request),
  staleTime: 60_000,
  keepPrevious: true,
  offline: {
    hasFigures: true,
    // The range that its page opens with.
    prefetchForMarket: ({ id, status }) =>
      ({ marketId: id, range: status === 'active' ? '1D' : 'ALL' }) as const,
  },
  live: {
    odds_update({ outcomes }, { params, patch }) {
      const now = serverNow();
      patch((points) => withLatestPoint(points, params.range, pricesOf(outcomes), now));
    },
  },
});
