import { LRUCache } from 'lru-cache';
import {
  addHolders,
  missingHolders,
  needsNetPaid,
  netPaidByAccount,
  type Holders,
} from '../engine/index.ts';
import type { Batch, Checkout, LedgerCache, WriterCache } from '../ledger/index.ts';
import { groupBy } from '../shared/group-by.ts';
import { BreakerCache } from './breakers.ts';
import { ExchangeDraft, type ExchangeNeeds, type LoadedMarkets } from './draft.ts';
import {
  changesByMarket,
  follow,
  toLoadedMarket,
  toHolding,
  type LoadedMarket,
} from './loaded-market.ts';
import type { MarketStore } from './store.ts';

/** Markets are weighed by the traders in memory, each of whom takes about a kilobyte. */
const MAX_CACHED_TRADERS = 100_000;
const WEIGHT_OF_A_MARKET = 10;

/** However large a market grows, it fits: reading it anew for each batch would be far worse. */
function weightOf({ state }: LoadedMarket): number {
  const traders = Math.max(state.traders.size, state.loadedHolders?.known.size ?? 0);
  return Math.min(WEIGHT_OF_A_MARKET + traders, MAX_CACHED_TRADERS / 10);
}

/** Every market that is needed, with whose holdings. */
function holdersByMarket(needs: ExchangeNeeds[]): Map<string, Holders> {
  const wanted = new Map<string, Holders>();
  for (const { markets = [], holders = [] } of needs) {
    for (const id of markets) {
      const others = wanted.get(id) ?? [];
      if (others === 'everyone') continue;
      if (holders !== 'everyone') others.push(...holders);
      wanted.set(id, holders === 'everyone' ? holders : others);
    }
  }
  return wanted;
}

/** The writer's memory: the ledger's own, markets and breakers. */
export class ExchangeCache implements WriterCache<ExchangeNeeds, ExchangeDraft> {
  private readonly markets = new LRUCache<string, LoadedMarket>({
    maxSize: MAX_CACHED_TRADERS,
    sizeCalculation: weightOf,
  });
  private breakers: BreakerCache | undefined;

  constructor(
    private readonly books: LedgerCache,
    private readonly store: MarketStore,
  ) {}

  async load(needs: ExchangeNeeds[]): Promise<Checkout<ExchangeDraft>> {
    const [markets, books, breakers] = await Promise.all([
      this.takeMarkets(holdersByMarket(needs)),
      this.books.load(needs),
      this.breakers ?? this.store.loadBreakers().then((rows) => new BreakerCache(rows)),
    ]);
    return {
      draft: (...moment) => new ExchangeDraft(markets, breakers, books.loaded, ...moment),
      keep: (batch) => {
        for (const [id, market] of markets) this.markets.set(id, market);
        books.keep(batch);
        this.breakers = breakers;
        if (batch) breakers.follow(batch);
      },
    };
  }

  follow(batch: Batch): void {
    this.books.follow(batch);
    this.breakers?.follow(batch);
    for (const [id, changes] of changesByMarket(batch)) {
      const market = this.markets.peek(id);
      if (market) follow(market, changes);
    }
  }

  clear(): void {
    this.books.clear();
    this.markets.clear();
    this.breakers = undefined;
  }

  /** The engine changes markets in place, so they leave the cache until their batch commits. */
  private async takeMarkets(wanted: Map<string, Holders>): Promise<LoadedMarkets> {
    const taken = new Map([...wanted.keys()].map((id) => [id, this.markets.get(id)]));
    for (const id of taken.keys()) this.markets.delete(id);
    const missing = [...taken.keys()].filter((id) => !taken.get(id));
    for (const stored of missing.length > 0 ? await this.store.loadMarkets(missing) : []) {
      taken.set(stored.row._id, toLoadedMarket(stored));
    }
    await this.loadHolders(taken, wanted);
    await this.loadNetPaid(taken, wanted);
    return taken;
  }

  private async loadNetPaid(markets: LoadedMarkets, wanted: Map<string, Holders>): Promise<void> {
    for (const [id, market] of markets) {
      if (market && wanted.get(id) === 'everyone' && needsNetPaid(market.state)) {
        market.state.netPaid = netPaidByAccount(await this.store.loadHoldingTotals(id));
      }
    }
  }

  private async loadHolders(markets: LoadedMarkets, wanted: Map<string, Holders>): Promise<void> {
    const missing = new Map<string, Holders>();
    for (const [id, holders] of wanted) {
      const market = markets.get(id);
      const absent = market ? missingHolders(market.state, holders) : [];
      if (absent === 'everyone' || absent.length > 0) missing.set(id, absent);
    }
    if (missing.size === 0) return;
    const held = groupBy(await this.store.loadHoldings(missing), ({ marketId }) => marketId);
    for (const [id, holders] of missing) {
      const market = markets.get(id);
      if (market) addHolders(market.state, holders, (held.get(id) ?? []).map(toHolding));
    }
  }
}
