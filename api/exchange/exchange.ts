import type { Logger } from 'pino';
import { LedgerCache, openLedger, type Ledger, type LedgerStore } from '../ledger/index.ts';
import type { Timing } from '../platform/async/timing.ts';
import type { ClockDoubts } from '../platform/time/clock.ts';
import type { Time } from '../shared/time.ts';
import { ExchangeCache } from './cache.ts';
import type { ExchangeDraft, ExchangeNeeds, ExchangeView } from './draft.ts';
import type { MarketStore } from './store.ts';

/** The ledger, with a writer that also keeps markets. */
export type Exchange = Ledger<ExchangeNeeds, ExchangeView, ExchangeDraft>;

export function openExchange(
  store: LedgerStore,
  marketStore: MarketStore,
  log: Logger,
  now: () => Time,
  timing?: Timing,
  doubts?: () => ClockDoubts,
): Promise<Exchange> {
  const cache = new ExchangeCache(new LedgerCache(store), marketStore);
  return openLedger(store, cache, log, now, timing, doubts);
}
