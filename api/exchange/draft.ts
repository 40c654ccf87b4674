import { freezeOrders, type Holders, type Market } from '../engine/index.ts';
import {
  Draft,
  type BatchContent,
  type Command,
  type LedgerView,
  type Needs,
  type Query,
} from '../ledger/index.ts';
import { invariant } from '../shared/invariant.ts';
import { BreakerDraft, type BreakerCache } from './breakers.ts';
import { openingRow, type LoadedMarket } from './loaded-market.ts';
import { EDITOR, MarketDraft, type MarketReader } from './market-draft.ts';
import { markets, type Listing } from './tables.ts';

export interface ExchangeNeeds extends Needs {
  markets?: string[];
  /** Whose holdings it reads in those markets. Those of accounts with resting orders come anyway. */
  holders?: Holders;
}

export interface ExchangeView extends LedgerView {
  market: (id: string) => MarketReader | undefined;
}

/** A command that reads or changes markets. One that does neither is a plain `Command`. */
export type ExchangeCommand<Answer> = Command<Answer, ExchangeNeeds, ExchangeDraft>;
export type ExchangeQuery<Answer> = Query<Answer, ExchangeNeeds, ExchangeView>;

/** By id. One with no value was looked for and does not exist. */
export type LoadedMarkets = Map<string, LoadedMarket | undefined>;

/** For the transition `open` alone. */
export const ADD_MARKET = Symbol('add market');

/** A batch in the making, with the markets that its commands need. */
export class ExchangeDraft extends Draft implements ExchangeView {
  readonly breakers: BreakerDraft;
  private readonly markets = new Map<string, MarketDraft>();

  constructor(
    private readonly loadedMarkets: LoadedMarkets,
    breakers: BreakerCache,
    ...books: ConstructorParameters<typeof Draft>
  ) {
    super(...books);
    this.breakers = new BreakerDraft(this, breakers);
  }

  market(id: string): MarketDraft | undefined {
    invariant(this.loadedMarkets.has(id), `market ${id} is among the command's needs`);
    const loaded = this.loadedMarkets.get(id);
    if (loaded) {
      for (const accountId of this.breakers.clearing) freezeOrders(loaded.state, accountId);
      if (!this.markets.has(id)) this.markets.set(id, new MarketDraft(this, loaded, this.breakers));
    }
    return this.markets.get(id);
  }

  [ADD_MARKET](state: Market, listing: Listing): MarketDraft {
    const { id } = state.core;
    invariant(!this.market(id), 'a market is opened once');
    const loaded = { state, row: openingRow(state, listing, this.now) };
    const added = new MarketDraft(this, loaded, this.breakers);
    this.insert(markets, loaded.row);
    this.markets.set(id, added);
    return added;
  }

  override finish(): BatchContent {
    // First, because each market writes its row as it finishes.
    const events = [...this.markets.values()].flatMap((market) => market[EDITOR].finish() ?? []);
    return { ...super.finish(), events };
  }
}
