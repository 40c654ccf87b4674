// The exchange's tables as features get them: to read, and never to write.
import type { Table } from '../ledger/index.ts';
import { breakers as ownBreakers, type BreakerRow } from './breakers.ts';
import { candles as ownCandles, type CandleRow } from './candles.ts';
import * as changes from './changes.ts';
import * as proposal from './proposal.ts';
import * as own from './tables.ts';

export const markets: Table<own.MarketRow> = own.markets;
export const holdings: Table<own.HoldingRow> = own.holdings;
export const orders: Table<own.OrderRow> = own.orders;
export const trades: Table<own.TradeRow> = own.trades;
export const marketChanges: Table<changes.MarketChangeRow> = changes.marketChanges;
export const resultEvents: Table<proposal.ResultEventRow> = proposal.resultEvents;
export const candles: Table<CandleRow> = ownCandles;
export const breakers: Table<BreakerRow> = ownBreakers;
