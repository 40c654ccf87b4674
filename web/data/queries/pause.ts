import { hashKey } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import type { MarketView, SiteView } from '#shared/views';
import { describeQuery } from '../cache/defineQuery.ts';
import { queryClient } from '../cache/queryClient.ts';
import { ownLimitsQuery } from './ownLimits.ts';
import { siteQuery } from './site.ts';

const cache = queryClient.getQueryCache();
const SITE = hashKey(siteQuery.key());

const subscribe = (listener: () => void): (() => void) =>
  cache.subscribe(({ type, query }) => {
    if (type === 'updated' && query.queryHash === SITE) listener();
  });

/** Every bet button asks, so this only looks at the query, which the top bar keeps current. */
const isAllHalted = (): boolean => cache.get<SiteView>(SITE)?.state.data?.tradingHalted === true;

/** Whether an operator has stopped trading in this market, or in all. */
export function useIsPaused(market: Pick<MarketView, 'halted'>): boolean {
  return useSyncExternalStore(subscribe, isAllHalted) || market.halted;
}

/** A market that has not loaded counts as trading: the server has the last word. */
export function useIsTrading(market: Pick<MarketView, 'halted' | 'status'> | undefined): boolean {
  const { halted = false, status = 'active' } = market ?? {};
  return !useIsPaused({ halted }) && status === 'active';
}

const subscribeToLimits = (listener: () => void): (() => void) =>
  cache.subscribe(({ type, query }) => {
    const isChange = type === 'updated' || type === 'removed';
    if (isChange && describeQuery(query)?.defined === ownLimitsQuery) listener();
  });

const isOnBreak = (): boolean => Boolean(ownLimitsQuery.getData(undefined)?.excludedUntil);

/** Whether the trader has given up buying for now. The banner that says so keeps this current. */
export function useIsOnBreak(): boolean {
  return useSyncExternalStore(subscribeToLimits, isOnBreak, () => false);
}
