import type { UseQueryResult } from '@tanstack/react-query';
import { priceOf } from '#shared/markets/pricing';
import type { ChartRange } from '#shared/markets/trading';
import { fromDecimal, toDecimal, valueAt } from '#shared/money';
import type { PortfolioView, PositionView, ValuePointView } from '#shared/views';
import { api, hasStatus } from '../api/client.ts';
import { isOffline } from '../api/connection.ts';
import { definePagedQuery, defineQuery, type SingleQuery } from '../cache/defineQuery.ts';
import { fetchAllPages } from '../cache/paging.ts';
import { useData } from '../cache/useData.ts';
import { pricesOf, type Prices } from '../live/latestOdds.ts';
import { hasStakeIn } from '../live/liveMarkets.ts';
import { inMarket } from '../offline/inMarket.ts';

const PORTFOLIO_RETRIES = 3;
/** The first page is what a trader can read offline. */
const TRANSACTIONS_PAGE_SIZE = 100;
/** Values move with markets that no cached position may name, so a new screen reads them again. */
const VALUE_STALE_MS = 2_000;
/** A payout comes with no fill, so a new balance can also mean a settled position. */
export const WHEN_MONEY_MOVES = { fill: 'refresh', balance: 'refresh' } as const;

export const portfolioQuery = defineQuery({
  scope: 'account',
  key: ['portfolio'],
  fetch: (_, request) => api.call('GET /api/portfolio', {}, request),
  staleTime: VALUE_STALE_MS,
  retry: (failures, error) =>
    failures < PORTFOLIO_RETRIES && !hasStatus(error, 401) && !isOffline(),
  offline: { hasFigures: true, prefetch: true },
  live: {
    fill: 'refresh',
    balance({ cash, reserved }, { patch, refresh }) {
      patch((portfolio) => ({ ...portfolio, cash, reserved }));
      refresh();
    },
    odds_update({ marketId }, { refresh }) {
      if (hasStakeIn(marketId)) refresh();
    },
  },
});

export function usePortfolio(): UseQueryResult<PortfolioView> {
  return useData(portfolioQuery);
}

export interface PositionFilter {
  status: PositionView['status'];
  marketId?: string;
}

const holds = (positions: PositionView[], marketId: string): boolean =>
  positions.some((held) => held.marketId === marketId && held.status === 'active');

function positionsAt(positions: PositionView[], marketId: string, prices: Prices): PositionView[] {
  if (!holds(positions, marketId)) return positions;
  return positions.map((held) => {
    const probability = prices[held.outcomeId];
    if (held.marketId !== marketId || held.status !== 'active' || !probability) return held;
    const value = valueAt(
      fromDecimal(held.shares),
      priceOf(held.position, fromDecimal(probability)),
    );
    return { ...held, outcome: { ...held.outcome, probability }, currentValue: toDecimal(value) };
  });
}

export const positionsQuery: SingleQuery<PositionFilter, PositionView[]> = defineQuery({
  scope: 'account',
  key: ['positions'],
  fetch: (filter: PositionFilter, request) =>
    fetchAllPages((paging) =>
      api.page('GET /api/portfolio/bets', { ...filter, ...paging }, request),
    ),
  hasStakeIn: holds,
  offline: {
    hasFigures: true,
    prefetch: [{ status: 'active' }, { status: 'settled' }],
    derive: async ({ marketId, status }, store) =>
      marketId ? inMarket(await store.read(positionsQuery, { status }), marketId) : undefined,
  },
  live: {
    ...WHEN_MONEY_MOVES,
    odds_update({ marketId, outcomes }, { data = [], patch, refresh }) {
      patch((positions) => positionsAt(positions, marketId, pricesOf(outcomes)));
      // Exit values come from the engine alone.
      if (holds(data, marketId)) refresh();
    },
    order({ side }, { refresh }) {
      // A resting sale holds some of a position's shares.
      if (side === 'sell') refresh();
    },
  },
});

/** The whole list, not a page of it. */
export function usePositions(
  filter: PositionFilter,
  { enabled = true } = {},
): UseQueryResult<PositionView[]> {
  return useData(positionsQuery, filter, { enabled });
}

export const transactionsQuery = definePagedQuery({
  scope: 'account',
  key: ['transactions'],
  fetchPage: (_, cursor, request) =>
    api.page('GET /api/portfolio/transactions', { cursor, limit: TRANSACTIONS_PAGE_SIZE }, request),
  staleTime: VALUE_STALE_MS,
  offline: { hasFigures: true, prefetch: true },
  live: WHEN_MONEY_MOVES,
});

export const valueHistoryQuery = defineQuery<ValuePointView[], { range: ChartRange }>({
  scope: 'account',
  key: ({ range }) => ['value-history', range],
  fetch: (params, request) => api.call('GET /api/portfolio/history', params, request),
  staleTime: VALUE_STALE_MS,
  keepPrevious: true,
  // The range that the chart opens with.
  offline: { hasFigures: true, prefetch: [{ range: '1W' }] },
  live: WHEN_MONEY_MOVES,
});

/** The markets held in which a result is proposed or disputed, the nearest deadline first. */
export const heldProposalsQuery = defineQuery({
  scope: 'account',
  key: ['proposals'],
  fetch: () => api.call('GET /api/portfolio/proposals'),
  containsMarkets: true,
  offline: { hasFigures: false },
  live: {
    market_updated({ status }, { refresh }) {
      if (status !== 'active') refresh();
    },
  },
});
