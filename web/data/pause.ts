import type { MarketView } from '#shared/views';
import { useSite } from './site.ts';

/** Whether an operator has stopped trading in this market, or in all. */
export function useIsPaused(market: Pick<MarketView, 'halted'>): boolean {
  return useSite().data?.tradingHalted === true || market.halted;
}

export function useIsTrading(market: Pick<MarketView, 'halted' | 'status'>): boolean {
  return !useIsPaused(market) && market.status === 'active';
}
