import type { LevelChange } from '../engine/index.ts';
import type { Batch } from '../ledger/index.ts';
import type { MarketStatus } from '../shared/markets/trading.ts';
import type { Micros } from '../shared/money.ts';

/** How a market stands after a batch, for those who follow it live. */
export interface MarketUpdate {
  marketId: string;
  seq: number;
  volume: Micros;
  prices: Micros[];
  /** It traded, or its price moved without a trade. */
  traded: boolean;
  levels: LevelChange[];
  status: MarketStatus;
  /** Its status, or something else that its page shows besides prices, has changed. */
  revised: boolean;
}

/** They are the only events that a batch carries. */
export const marketUpdatesIn = ({ events }: Batch): MarketUpdate[] => events as MarketUpdate[];
