// A market's book and trades, which stay current under `useLiveMarket`.
import { withChanges } from '#shared/client/book-changes';
import { MAX_PAGE_SIZE } from '#shared/limits';
import type { BookSnapshot, BookUpdate } from '#shared/live';
import { poolDepth, type Level } from '#shared/markets/pricing';
import { fromDecimal, toDecimal } from '#shared/money';
import type { BookView, LevelView, MarketView, TradeView } from '#shared/views';
import { api } from '../api/client.ts';
import { cachedMarket } from '../cache/cachedMarkets.ts';
import type { LiveQuery } from '../cache/declaration.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import type { Pages } from '../cache/paging.ts';
import { pricesOf } from '../live/latestOdds.ts';

const TRADES_PAGE_SIZE = 30;

function poolAt(
  book: BookView,
  message: BookSnapshot | BookUpdate,
  market?: MarketView,
): BookView['pool'] {
  const price = pricesOf(message.outcomes)[book.outcomeId];
  if (price === undefined || !market) return book.pool;
  if (market.status !== 'active') return { price, bids: [], asks: [] };
  const { bids, asks } = poolDepth(fromDecimal(price), fromDecimal(market.liquidityParameter));
  const view = (level: Level): LevelView => ({
    price: toDecimal(level.price),
    shares: toDecimal(level.shares),
  });
  return { price, bids: bids.map(view), asks: asks.map(view) };
}

function bookFromSnapshot(book: BookView, snapshot: BookSnapshot, market?: MarketView): BookView {
  if (snapshot.seq < book.seq) return book;
  const { bids = [], asks = [] } =
    snapshot.books.find(({ outcomeId }) => outcomeId === book.outcomeId) ?? {};
  return { ...book, seq: snapshot.seq, bids, asks, pool: poolAt(book, snapshot, market) };
}

function bookAfterUpdate(book: BookView, update: BookUpdate, market?: MarketView): BookView {
  if (update.seq <= book.seq) return book;
  const pool = poolAt(book, update, market);
  return { ...withChanges(book, update.changes), seq: update.seq, pool };
}

function patchBook(message: BookSnapshot | BookUpdate, query: LiveQuery<unknown, BookView>): void {
  const market = cachedMarket(message.marketId)?.data;
  query.patch((book) =>
    message.type === 'book_snapshot'
      ? bookFromSnapshot(book, message, market)
      : bookAfterUpdate(book, message, market),
  );
  // The pool's depth cannot be drawn without the market's liquidity.
  if (!market) query.refresh();
}

export const bookQuery = defineQuery<BookView, { marketId: string; outcome: string }>({
  scope: 'public',
  key: ({ marketId, outcome }) => ['in-market', marketId, 'book', outcome],
  fetch: (params, request) => api.call('GET /api/markets/:marketId/book', params, request),
  offline: { hasFigures: true },
  live: { book_snapshot: patchBook, book_update: patchBook },
});

function withTrade(trades: Pages<TradeView>, trade: TradeView): Pages<TradeView> {
  const [first, ...rest] = trades.pages;
  if (!first || first.items.some(({ id }) => id === trade.id)) return trades;
  return { ...trades, pages: [{ ...first, items: [trade, ...first.items] }, ...rest] };
}

export const tradesQuery = definePagedQuery({
  scope: 'public',
  key: ({ marketId }: { marketId: string }) => ['in-market', marketId, 'trades'],
  fetchPage: (params, cursor, request) =>
    api.page(
      'GET /api/markets/:marketId/trades',
      { ...params, cursor, limit: TRADES_PAGE_SIZE },
      request,
    ),
  offline: { hasFigures: true },
  live: {
    // A snapshot does not tell of the trades before it.
    book_snapshot: 'refresh',
    trade({ type, marketId, seq, ...trade }, { data, patch, refresh }) {
      patch((trades) => withTrade(trades, trade));
      // A long list is read anew, as cutting it would leave a hole before its next page.
      if ((data?.pages[0]?.items.length ?? 0) >= MAX_PAGE_SIZE) refresh();
    },
  },
});
