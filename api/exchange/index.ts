export { auditMarkets } from './audit.ts';
export { CANDLE_SPANS, candles, FINEST_SPAN } from './candles.ts';
export type {
  ExchangeCommand,
  ExchangeDraft,
  ExchangeNeeds,
  ExchangeQuery,
  ExchangeView,
} from './draft.ts';
export { openExchange, type Exchange } from './exchange.ts';
export type { LoadedMarket } from './loaded-market.ts';
export type { MarketDraft } from './market-draft.ts';
export { marketUpdatesIn, type MarketUpdate } from './market-update.ts';
export { marketProjection } from './projection.ts';
export { MongoMarketStore, type MarketStore } from './store.ts';
export * from './tables.ts';
