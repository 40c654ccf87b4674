import {
  hashKey,
  matchQuery,
  type Query,
  type QueryClient,
  type QueryKey,
} from '@tanstack/react-query';
import { MAX_PAGE_SIZE } from '#shared/limits';
import type {
  BookSnapshot,
  BookUpdate,
  MarketClosed,
  MarketResolved,
  MarketUpdated,
  PrivateMessage,
  TradeMessage,
} from '#shared/live';
import { CHART_RANGES } from '#shared/trading';
import type {
  BookView,
  MarketView,
  OrderView,
  PoolView,
  PortfolioView,
  PositionView,
  PricePointView,
  SiteView,
  TradeView,
} from '#shared/views';
import { currentAccountId } from '../account.ts';
import {
  copiesOf,
  mapMarkets,
  marketPrefixes,
  marketsIn,
  type MarketData,
} from '../cachedMarkets.ts';
import { keys } from '../keys.ts';
import type { Pages } from '../paging.ts';
import { refresh } from '../refresh.ts';
import * as changes from './changes.ts';
import { NewestOdds, type Odds } from './newestOdds.ts';
import { Patcher } from './patcher.ts';

/** The least time between two refetches of one thing that messages keep outdating. */
const REFETCH_SPACING_MS = 1_000;

/** Keeps the query cache in step with messages, and refetches only what they cannot tell. */
export class LiveCache {
  private readonly newest = new NewestOdds();
  private readonly patcher: Patcher;
  /** By hashed key: whether it was outdated again since its last refetch. */
  private readonly spaced = new Map<string, boolean>();

  constructor(private readonly client: QueryClient) {
    this.patcher = new Patcher(client, (query) => this.learnFromAnswer(query));
  }

  private get account(): ReturnType<typeof keys.account> {
    return keys.account(currentAccountId(this.client));
  }

  applyOdds(marketId: string, odds: Odds): void {
    const isNewest = this.newest.learn(marketId, odds);
    this.patchMarkets(this.newest.apply);
    if (!isNewest) return;

    const prices = changes.pricesOf(odds.outcomes);
    const now = Date.now();
    for (const range of CHART_RANGES) {
      this.patcher.patch<PricePointView[]>(keys.inMarket(marketId).history(range), (points) =>
        changes.withLatestPoint(points, range, prices, now),
      );
    }
    const { positions, portfolio, pools, quote } = this.account;
    this.patcher.patch<PositionView[]>(positions(), (held) =>
      changes.positionsAt(held, marketId, prices),
    );
    // Quotes and exit values come from the engine alone.
    this.refreshSpaced(quote(marketId));
    if (this.holds(marketId)) this.refreshSpaced(positions({ status: 'active' }), portfolio);
    if (this.funds(marketId)) this.refreshSpaced(pools);
  }

  applyBook(message: BookSnapshot | BookUpdate): void {
    const { book, trades } = keys.inMarket(message.marketId);
    const market = copiesOf(this.client, message.marketId)[0]?.market;
    this.patcher.patch<BookView>(book(), (before) =>
      message.type === 'book_snapshot'
        ? changes.bookFromSnapshot(before, message, market)
        : changes.bookAfterUpdate(before, message, market),
    );
    // The pool's depth cannot be drawn without the market's liquidity.
    if (!market) this.refreshSpaced(book());
    // A snapshot does not tell of the trades before it.
    if (message.type === 'book_snapshot') refresh(this.client, trades);
    this.applyOdds(message.marketId, message);
  }

  applyTrade({ type, marketId, seq, ...trade }: TradeMessage): void {
    const queryKey = keys.inMarket(marketId).trades;
    this.patcher.patch<Pages<TradeView>>(queryKey, (trades) => changes.withTrade(trades, trade));
    // A long list is read anew, as cutting it would leave a hole before its next page.
    const length =
      this.client.getQueryData<Pages<TradeView>>(queryKey)?.pages[0]?.items.length ?? 0;
    if (length > MAX_PAGE_SIZE)
      void this.client.refetchQueries({ queryKey }, { cancelRefetch: false });
  }

  applyEnd({ type, marketId }: MarketClosed | MarketResolved): void {
    if (type === 'market_resolved') this.newest.learnResolved(marketId);
    this.patchMarkets((market) =>
      this.newest.apply(
        market.id === marketId && market.status === 'active'
          ? { ...market, status: 'closed' }
          : market,
      ),
    );
    this.refreshMarket(marketId);
  }

  applyUpdate({ marketId, status }: MarketUpdated): void {
    this.patchMarkets((market) =>
      market.id === marketId && market.status !== status && market.status !== 'resolved'
        ? { ...market, status }
        : market,
    );
    this.refreshMarket(marketId);
    // The market may now belong in a list that does not hold it yet.
    if (status === 'active') this.refreshSpaced(keys.trending, keys.marketLists);
    else this.refreshSpaced(this.account.proposals);
  }

  applyHalt(tradingHalted: boolean, freeze: SiteView['freeze']): void {
    this.patcher.patch<SiteView>(keys.site, (site) => ({ ...site, tradingHalted, freeze }));
    this.refreshSpaced([...this.account.all, 'console']);
    this.refreshSpaced(this.account.quote());
  }

  applyPrivate(message: PrivateMessage): void {
    const { openOrders, pools, portfolio, positions, transactions, valueHistory } = this.account;
    if (message.type === 'order') {
      const { type, ...order } = message;
      for (const marketId of [null, order.marketId]) {
        this.patcher.patch<OrderView[]>(openOrders({ marketId }), (orders) =>
          changes.openOrdersWith(orders, order),
        );
      }
      // A resting sale holds some of a position's shares.
      if (order.side === 'sell') this.refreshSpaced(positions());
      return;
    }
    if (message.type === 'stop') {
      this.refreshSpaced(this.account.openStops);
      return;
    }
    if (message.type === 'balance') {
      const { cash, reserved } = message;
      this.patcher.patch<PortfolioView>(portfolio, (before) => ({ ...before, cash, reserved }));
    }
    // A payout comes with no fill, so a new balance can also mean a settled position.
    this.refreshSpaced(positions(), transactions, portfolio, valueHistory(), pools);
  }

  /** Reads again all that shows one market. */
  private refreshMarket(marketId: string): void {
    const lists = copiesOf(this.client, marketId).map(({ query }) => query.queryKey);
    const { all, quote, standing } = this.account;
    const hasStake = this.holds(marketId) || this.funds(marketId);
    const own = hasStake ? [all] : [quote(marketId), standing(marketId)];
    refresh(this.client, ...lists, keys.market(marketId), keys.inMarket(marketId).all, ...own);
  }

  /** An alert that has been reached leaves its list as its notice comes. */
  refreshNotices(): void {
    this.refreshSpaced(this.account.notices, this.account.alerts);
  }

  refreshGames(): void {
    this.refreshSpaced(keys.games);
  }

  /** For what was read before the connection opened, or before messages were lost. */
  refreshLiveData(): void {
    refresh(this.client, keys.site, keys.markets, keys.inMarkets, keys.accounts);
  }

  /** After an outage. Requests from before it may hang for minutes, so they are given up. */
  refreshEverything(): void {
    this.newest.forget();
    void this.client.cancelQueries({ type: 'active' }).then(() => refresh(this.client, []));
  }

  private learnFromAnswer(query: Query): void {
    if (!marketPrefixes(this.client).some((queryKey) => matchQuery({ queryKey }, query))) return;
    for (const market of marketsIn(query.state.data as MarketData)) {
      this.newest.learn(market.id, market);
      if (market.status === 'resolved') this.newest.learnResolved(market.id);
    }
    this.patchMarkets(this.newest.apply);
  }

  private patchMarkets(change: (market: MarketView) => MarketView): void {
    for (const prefix of marketPrefixes(this.client)) {
      this.patcher.patch<MarketData>(prefix, (data) => mapMarkets(data, change));
    }
  }

  private holds(marketId: string): boolean {
    return this.client
      .getQueriesData<PositionView[]>({ queryKey: this.account.positions({ status: 'active' }) })
      .some(([, positions]) => positions?.some((held) => held.marketId === marketId));
  }

  private funds(marketId: string): boolean {
    const pages = this.client.getQueryData<Pages<PoolView>>(this.account.pools)?.pages ?? [];
    return pages.some(({ items }) => items.some(({ market }) => market.id === marketId));
  }

  private refreshSpaced(...prefixes: QueryKey[]): void {
    for (const prefix of prefixes) {
      const hash = hashKey(prefix);
      const isResting = this.spaced.has(hash);
      this.spaced.set(hash, isResting);
      if (isResting) continue;
      refresh(this.client, prefix);
      setTimeout(() => {
        const isOutdated = this.spaced.get(hash);
        this.spaced.delete(hash);
        if (isOutdated) this.refreshSpaced(prefix);
      }, REFETCH_SPACING_MS);
    }
  }
}
