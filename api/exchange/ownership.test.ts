import { expectTypeOf, test } from 'vitest';
import type { OwnTable } from '../ledger/table.ts';
import type { MarketDraft, MarketReader, MarketRow, markets, transitions } from './index.ts';
import type * as own from './tables.ts';

// The compiler checks these, so it is `tsc` that fails if one stops holding.
test('a feature can change a market only by a transition, and a query not at all', () => {
  expectTypeOf<Extract<keyof MarketDraft, 'set' | 'revise' | 'record' | 'state'>>().toBeNever();
  expectTypeOf<typeof own.markets>().toExtend<OwnTable<MarketRow>>();
  expectTypeOf<typeof markets>().not.toExtend<OwnTable<MarketRow>>();
  expectTypeOf<MarketReader>().not.toExtend<Parameters<typeof transitions.fill>[0]>();
});
