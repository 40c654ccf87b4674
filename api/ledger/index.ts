export { auditLedger, checking, hashOfBatch } from './audit/index.ts';
export {
  balanceChanges,
  rowsWritten,
  type Batch,
  type Change,
  type Head,
  type MarketUpdate,
} from './batch.ts';
export { CANDLE_SPANS, candles, FINEST_SPAN } from './candles.ts';
export { byCallerId, type Command, type Needs, type Query } from './command.ts';
export type { Draft, LedgerView } from './draft.ts';
export { openLedger, type Ledger } from './ledger.ts';
export type { LoadedMarket } from './loaded-market.ts';
export type { MarketDraft } from './market-draft.ts';
export * from './market-tables.ts';
export { defineMirror, type MirrorDeps } from './mirror.ts';
export { transactions, type TransactionRow } from './money-tables.ts';
export { MongoStore, readHead } from './mongo-store.ts';
export { inSnapshot, readBalance, readBalances, readFunds } from './reads.ts';
export type { LedgerStore } from './store.ts';
export { defineTable, rowKey, type RowKey, type Table } from './table.ts';
export { estimateBalanceCount, everyonesFunds, totalsByKind } from './totals.ts';
