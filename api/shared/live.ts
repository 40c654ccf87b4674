import type { FreezeCause } from './controls.ts';
import type { MarketStatus } from './markets/trading.ts';
import type { BookView, FillView, LevelView, OrderView, StopView, TradeView } from './views.ts';

export const HEARTBEAT_INTERVAL_MS = 15_000;

interface MarketMessage {
  marketId: string;
  /** Rises by one with each `book_update` and `trade`. Other messages repeat the latest. */
  seq: number;
}

type Odds = { id: string; probability: string }[];

export interface OddsUpdate extends MarketMessage {
  type: 'odds_update';
  volume: string;
  outcomes: Odds;
}

export interface MarketResolved extends MarketMessage {
  type: 'market_resolved';
}

/** Trading has stopped, and the result is still to come. */
export interface MarketClosed extends MarketMessage {
  type: 'market_closed';
}

/** Something else has changed, such as a proposal, a halt or the rules: read the market again. */
export interface MarketUpdated extends MarketMessage {
  type: 'market_updated';
  status: MarketStatus;
}

/** A book for each outcome. With two outcomes, each book mirrors the other. */
export interface BookSnapshot extends MarketMessage {
  type: 'book_snapshot';
  books: Pick<BookView, 'outcomeId' | 'bids' | 'asks'>[];
  outcomes: Odds;
}

/** Each change gives a level's whole new size; `"0"` removes it. `outcomes` is the pool's price. */
export interface BookUpdate extends MarketMessage {
  type: 'book_update';
  changes: (LevelView & { outcomeId: string; side: 'bid' | 'ask' })[];
  outcomes: Odds;
}

export type TradeMessage = MarketMessage & TradeView & { type: 'trade' };

export type PrivateMessage =
  | ({ type: 'order' } & OrderView)
  | ({ type: 'fill' } & FillView)
  | ({ type: 'stop' } & StopView)
  | { type: 'balance'; cash: string; reserved: string };

export type ServerMessage =
  | OddsUpdate
  | MarketResolved
  | MarketClosed
  | MarketUpdated
  | BookSnapshot
  | BookUpdate
  | TradeMessage
  | PrivateMessage
  | { type: 'games_updated' }
  | { type: 'notices_updated' }
  | { type: 'comments_updated'; marketId: string }
  | { type: 'trading_status'; halted: boolean; freeze: FreezeCause | null }
  | { type: 'heartbeat'; seq: Record<string, number> }
  | { type: 'error'; code: string; message: string; marketId?: string };

/** `subscribe` adds to the markets followed; naming one again sends its snapshot again. */
export interface ClientMessage {
  type: 'subscribe' | 'unsubscribe';
  markets: string[];
}
