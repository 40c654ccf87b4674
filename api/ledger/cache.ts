import { LRUCache } from 'lru-cache';
import type { LedgerAccount } from '../engine/index.ts';
import { groupBy } from '../shared/group-by.ts';
import type { Micros } from '../shared/money.ts';
import { balanceChanges, type Batch } from './batch.ts';
import type { Needs } from './command.ts';
import { restore, type LoadedMarket } from './loaded-market.ts';
import { markets } from './market-tables.ts';
import type { LedgerStore } from './store.ts';
import type { Row } from './table.ts';

const MAX_CACHED_BALANCES = 200_000;
const MAX_CACHED_MARKETS = 2_000;

/** What one batch may read. A key with no value was looked for and does not exist. */
export interface Loaded {
  balances: Map<LedgerAccount, Micros>;
  markets: Map<string, LoadedMarket | undefined>;
  rows: Map<string, Map<string, Row | undefined>>;
}

/** The writer's memory of balances and markets. Any of it may be dropped at any time. */
export class Cache {
  private readonly balances = new LRUCache<LedgerAccount, bigint>({ max: MAX_CACHED_BALANCES });
  private readonly markets = new LRUCache<string, LoadedMarket>({ max: MAX_CACHED_MARKETS });

  constructor(private readonly store: LedgerStore) {}

  /** Fills no cache: what was read can be trusted only once the head check has passed. */
  async load(needs: Needs[]): Promise<Loaded> {
    const [balances, markets, rows] = await Promise.all([
      this.loadBalances(needs.flatMap((need) => need.balances ?? [])),
      this.takeMarkets(needs.flatMap((need) => need.markets ?? [])),
      this.loadRows(needs),
    ]);
    return { balances, markets, rows };
  }

  /** Keeps the state that a batch has committed. */
  keep(loaded: Loaded, batch: Batch | undefined): void {
    for (const [id, market] of loaded.markets) this.markets.set(id, market);
    for (const [account, amount] of loaded.balances) this.balances.set(account, amount);
    for (const [account, change] of batch ? balanceChanges(batch) : []) {
      const before = this.balances.peek(account);
      if (before !== undefined) this.balances.set(account, before + change);
    }
  }

  /** Drops what another writer's batch has changed. */
  forget(batch: Batch): void {
    for (const account of balanceChanges(batch).keys()) this.balances.delete(account);
    for (const { table, id, fields } of batch.changes) {
      if (table === markets.name) this.markets.delete(id);
      else if ('marketId' in fields) this.markets.delete(String(fields.marketId));
    }
  }

  clear(): void {
    this.balances.clear();
    this.markets.clear();
  }

  private async loadBalances(accounts: LedgerAccount[]): Promise<Loaded['balances']> {
    const cached = new Map(accounts.map((account) => [account, this.balances.get(account)]));
    const missing = [...cached.keys()].filter((account) => cached.get(account) === undefined);
    const stored = missing.length > 0 ? await this.store.loadBalances(missing) : undefined;
    return new Map(
      accounts.map((account) => [account, cached.get(account) ?? stored?.get(account) ?? 0n]),
    );
  }

  /** The engine changes markets in place, so they leave the cache until their batch commits. */
  private async takeMarkets(ids: string[]): Promise<Loaded['markets']> {
    const taken = new Map(ids.map((id) => [id, this.markets.get(id)]));
    for (const id of taken.keys()) this.markets.delete(id);
    const missing = [...taken.keys()].filter((id) => !taken.get(id));
    for (const stored of missing.length > 0 ? await this.store.loadMarkets(missing) : []) {
      taken.set(stored.row._id, restore(stored));
    }
    return taken;
  }

  private async loadRows(needs: Needs[]): Promise<Loaded['rows']> {
    const keys = needs.flatMap((need) => need.rows ?? []);
    const tables = [...groupBy(keys, (key) => key.table)].map(async ([table, wanted]) => {
      const rows = new Map<string, Row | undefined>(wanted.map(({ id }) => [id, undefined]));
      for (const row of await this.store.loadRows(table, [...rows.keys()])) rows.set(row._id, row);
      return [table, rows] as const;
    });
    return new Map(await Promise.all(tables));
  }
}
