import type { ClientSession, Connection } from 'mongoose';
import type { MarketRow } from '../../exchange/index.ts';
import type { Ledger } from '../../ledger/index.ts';
import type { Refusal } from '../../shared/errors.ts';
import type { Position } from '../../shared/markets/trading.ts';
import type { AlertView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';

export type PriceMove = Pick<MarketRow, 'prices'> & { at: number };

/** Markets imports identity, which sends notices, so what is needed of markets is passed in. */
export interface MarketHelpers {
  requireMarket: (db: Connection, marketId: string) => Promise<MarketRow>;
  marketsOf: (
    db: Connection,
    rows: { marketId: string }[],
    session?: ClientSession,
  ) => Promise<(marketId: string) => MarketRow>;
  gatherPriceMoves: (ledger: Ledger) => () => Map<string, PriceMove[]>;
  statusOf: (market: MarketRow, now: number) => string;
  findOutcome: (market: MarketRow, idOrName: string) => number | Refusal;
  labelOf: (market: MarketRow, outcome: number, position?: Position) => string;
  aboutMarket: (market: MarketRow) => { subject: string; path: string };
  placeOf: (
    market: MarketRow,
    outcome: number,
  ) => Omit<AlertView, 'id' | 'direction' | 'price' | 'createdAt'>;
}

export interface NotificationDeps extends Deps {
  markets: MarketHelpers;
}
