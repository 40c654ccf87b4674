// The shapes that leave the server. Type-only, so that the browser gets them without zod.
import type { z } from 'zod';
import type { userView } from './endpoints/accounts.ts';
import type { commentView } from './endpoints/comments.ts';
import type { betView, solanaConfigView, withdrawalView } from './endpoints/funding.ts';
import type * as markets from './endpoints/markets.ts';
import type { fillView, orderView, quoteView } from './endpoints/orders.ts';
import type * as portfolio from './endpoints/portfolio.ts';
import type { siteView } from './endpoints/site.ts';

export type UserView = z.infer<typeof userView>;
export type MarketView = z.infer<typeof markets.marketView>;
export type OutcomeView = z.infer<typeof markets.outcomeView>;
export type LevelView = z.infer<typeof markets.levelView>;
export type BookView = z.infer<typeof markets.bookView>;
export type TradeView = z.infer<typeof markets.tradeView>;
export type PricePointView = z.infer<typeof markets.pricePointView>;
export type QuoteView = z.infer<typeof quoteView>;
export type OrderView = z.infer<typeof orderView>;
export type FillView = z.infer<typeof fillView>;
export type BetView = z.infer<typeof betView>;
export type WithdrawalView = z.infer<typeof withdrawalView>;
export type SolanaConfigView = z.infer<typeof solanaConfigView>;
export type PortfolioView = z.infer<typeof portfolio.portfolioView>;
export type PositionView = z.infer<typeof portfolio.positionView>;
export type TransactionView = z.infer<typeof portfolio.transactionView>;
export type ValuePointView = z.infer<typeof portfolio.valuePointView>;
export type CommentView = z.infer<typeof commentView>;
export type SiteView = z.infer<typeof siteView>;
