// What the package exports as `hunch/client`.
export { ApiError, type Input, type Output, type Route } from '../shared/client/http.ts';
export type { CandleView } from '../shared/endpoints/candles.ts';
export type { BatchAnswer, BatchItem, BreakerView } from '../shared/endpoints/programs.ts';
export type { ServerMessage } from '../shared/live.ts';
export { CENT, fromDecimal, ONE, TICK, toDecimal, type Micros } from '../shared/money.ts';
export type { FillView, LevelView, MarketView, OrderView } from '../shared/views.ts';
export type { FillLog, FillOptions } from './fill-log.ts';
export { HunchClient, type HunchOptions } from './hunch-client.ts';
export type { LocalBook, LocalOutcome } from './local-book.ts';
export { openPracticeAccount, type PracticeAccount } from './practice.ts';
export { NoAnswerError } from './retry.ts';
