import { restoreMarket, type Market, type MarketCore, type Time } from '../engine/index.ts';
import { heatAfter } from './heat.ts';
import type { Listing, MarketRow } from './market-tables.ts';
import type { StoredMarket } from './store.ts';

/** A market in memory: its row, and the engine's state with every holding and open order. */
export interface LoadedMarket {
  row: MarketRow;
  state: Market;
}

/** A copy of the engine's fields that shares no array with its source. */
export function coreFields(source: Omit<MarketCore, 'id'>): Omit<MarketCore, 'id'> {
  return {
    funderId: source.funderId,
    closesAt: source.closesAt,
    liquidityParameter: source.liquidityParameter,
    reserves: [...source.reserves],
    funderShares: [...source.funderShares],
    openingPrices: [...source.openingPrices],
    collateral: source.collateral,
    volume: source.volume,
    payouts: source.payouts && [...source.payouts],
    nextSerial: source.nextSerial,
  };
}

export function restore({ row, holdings, orders }: StoredMarket): LoadedMarket {
  return { row, state: restoreMarket({ id: row._id, ...coreFields(row) }, holdings, orders) };
}

export function openingRow({ core }: Market, listing: Listing, now: Time): MarketRow {
  return {
    _id: core.id,
    ...listing,
    ...coreFields(core),
    createdAt: now,
    endsAt: core.closesAt,
    status: 'active',
    halted: false,
    hidden: false,
    rulesLocked: false,
    clarifications: [],
    proposal: null,
    resolution: null,
    paidOut: false,
    prices: [...core.openingPrices],
    pricedAt: now,
    seq: 0,
    // A millionth of a dollar, so that markets nobody has traded rank by age.
    heat: heatAfter(0, 1n, now),
    dueAt: core.closesAt,
  };
}
