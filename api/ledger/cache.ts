import { LRUCache } from 'lru-cache';
import { addHolders, missingHolders, type Holders } from '../engine/index.ts';
import { groupBy } from '../shared/group-by.ts';
import type { LedgerAccount } from '../shared/ledger-accounts.ts';
import type { Micros } from '../shared/money.ts';
import { balanceChanges, type Batch } from './batch.ts';
import type { Needs } from './command.ts';
import { changesByMarket, follow, restore, toHolding, type LoadedMarket } from './loaded-market.ts';
import type { LedgerStore } from './store.ts';
import type { Row } from './table.ts';

const MAX_CACHED_BALANCES = 100_000;
const MAX_CACHED_ROWS = 100_000;
/** Markets are weighed by the traders in memory, each of whom takes about a kilobyte. */
const MAX_CACHED_TRADERS = 100_000;
const WEIGHT_OF_A_MARKET = 10;

/** However large a market grows, it fits: reading it anew for each batch would be far worse. */
function weightOf({ state }: LoadedMarket): number {
  const traders = Math.max(state.traders.size, state.roll?.known.size ?? 0);
  return Math.min(WEIGHT_OF_A_MARKET + traders, MAX_CACHED_TRADERS / 10);
}

/** Every market that is needed, with whose holdings. */
function holdersByMarket(needs: Needs[]): Map<string, Holders> {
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

/** What one batch may read. A key with no value was looked for and does not exist. */
export interface Loaded {
  balances: Map<LedgerAccount, Micros>;
  markets: Map<string, LoadedMarket | undefined>;
  rows: Map<string, Map<string, Row | undefined>>;
}

/** The writer's memory of the state at its head. Any of it may be dropped at any time. */
export class Cache {
  private readonly balances = new LRUCache<LedgerAccount, bigint>({ max: MAX_CACHED_BALANCES });
  private readonly rows = new LRUCache<string, { row: Row | undefined }>({ max: MAX_CACHED_ROWS });
  /** The tables whose rows are cached, as far as commands have asked for them. */
  private readonly keptTables = new Set<string>();
  private readonly markets = new LRUCache<string, LoadedMarket>({
    maxSize: MAX_CACHED_TRADERS,
    sizeCalculation: weightOf,
  });

  constructor(private readonly store: LedgerStore) {}

  /** Fills no cache: what was read can be trusted only once the head check has passed. */
  async load(needs: Needs[]): Promise<Loaded> {
    const [balances, markets, rows] = await Promise.all([
      this.loadBalances(needs.flatMap((need) => need.balances ?? [])),
      this.takeMarkets(holdersByMarket(needs)),
      this.loadRows(needs),
    ]);
    return { balances, markets, rows };
  }

  /** Keeps the state that a round has stood on, with what its batch did. */
  keep(loaded: Loaded, batch: Batch | undefined): void {
    for (const [id, market] of loaded.markets) this.markets.set(id, market);
    for (const [account, amount] of loaded.balances) this.balances.set(account, amount);
    for (const [table, rows] of loaded.rows) {
      if (!this.keptTables.has(table)) continue;
      for (const [id, row] of rows) this.rows.set(`${table}/${id}`, { row });
    }
    if (batch) this.followMoneyAndRows(batch);
  }

  /** Takes in a batch that was decided elsewhere. */
  follow(batch: Batch): void {
    this.followMoneyAndRows(batch);
    for (const [id, changes] of changesByMarket(batch)) {
      const market = this.markets.peek(id);
      if (market) follow(market, changes);
    }
  }

  clear(): void {
    this.balances.clear();
    this.rows.clear();
    this.markets.clear();
  }

  private followMoneyAndRows(batch: Batch): void {
    for (const [account, change] of balanceChanges(batch)) {
      const before = this.balances.peek(account);
      if (before !== undefined) this.balances.set(account, before + change);
    }
    for (const { table, id } of batch.changes) {
      if (this.keptTables.has(table)) this.rows.delete(`${table}/${id}`);
    }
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
  private async takeMarkets(wanted: Map<string, Holders>): Promise<Loaded['markets']> {
    const taken = new Map([...wanted.keys()].map((id) => [id, this.markets.get(id)]));
    for (const id of taken.keys()) this.markets.delete(id);
    const missing = [...taken.keys()].filter((id) => !taken.get(id));
    for (const stored of missing.length > 0 ? await this.store.loadMarkets(missing) : []) {
      taken.set(stored.row._id, restore(stored));
    }
    await this.loadHolders(taken, wanted);
    return taken;
  }

  private async loadHolders(
    markets: Loaded['markets'],
    wanted: Map<string, Holders>,
  ): Promise<void> {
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

  private async loadRows(needs: Needs[]): Promise<Loaded['rows']> {
    const keys = needs.flatMap((need) => need.rows ?? []);
    const tables = [...groupBy(keys, (key) => key.table)].map(async ([table, wanted]) => {
      if (wanted[0]?.keepInMemory) this.keptTables.add(table);
      const ids = new Set(wanted.map(({ id }) => id));
      return [table, await this.loadTable(table, ids)] as const;
    });
    return new Map(await Promise.all(tables));
  }

  private async loadTable(table: string, ids: Set<string>): Promise<Map<string, Row | undefined>> {
    const rows = new Map<string, Row | undefined>();
    const missing: string[] = [];
    for (const id of ids) {
      const cached = this.keptTables.has(table) ? this.rows.get(`${table}/${id}`) : undefined;
      rows.set(id, cached?.row);
      if (!cached) missing.push(id);
    }
    for (const row of missing.length > 0 ? await this.store.loadRows(table, missing) : []) {
      rows.set(row._id, row);
    }
    return rows;
  }
}
