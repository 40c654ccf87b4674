// The house's up-or-down markets.
import type { ExchangeCommand, ExchangeDraft } from '../../../exchange/index.ts';
import { derivedId } from '../../../platform/ids.ts';
import { MIN_LIQUIDITY } from '../../../shared/limits.ts';
import type { Coin } from '../../../shared/markets/coins.ts';
import {
  outcomeNamesOf,
  PERIOD_MS,
  PERIODS,
  PRICE_FEED,
  wordingOf,
  type Period,
  type PriceTerms,
} from '../../../shared/markets/price-markets.ts';
import { max, type Micros } from '../../../shared/money.ts';
import type { Time } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { housePoolNeeds, openHousePool, prepareFunding, type Funding } from '../pools.ts';
import { priceMarkets } from './tables.ts';
import { EVEN, firstUnread, noFigures } from './verdict.ts';

export type UpOrDown = Extract<PriceTerms, { kind: Period }>;

/** A coin has 25 a day, which at a game's size would use up the day's limit. */
export const pricePoolSize = (poolSize: Micros): Micros => max(poolSize / 10n, MIN_LIQUIDITY);

export const upOrDownId = ({ coin, kind, startsAt }: UpOrDown): string =>
  derivedId('up-or-down', coin, kind, String(startsAt));

/** A coin's hour and day: those in which `now` falls, or so many periods on. */
export function periodsOf(coin: Coin, simulated: boolean, now: Time, ahead: number): UpOrDown[] {
  return PERIODS.map((kind) => {
    const startsAt = (Math.floor(now / PERIOD_MS[kind]) + ahead) * PERIOD_MS[kind];
    return { coin, kind, startsAt, endsAt: startsAt + PERIOD_MS[kind], simulated };
  });
}

export function listingOf(terms: PriceTerms): Parameters<typeof openHousePool>[3] {
  const outcomeNames = outcomeNamesOf(terms);
  return { ...wordingOf(terms), category: 'crypto', outcomeNames, resolver: PRICE_FEED };
}

/** From then on the feed follows the market. */
export function storeTerms(draft: ExchangeDraft, marketId: string, terms: PriceTerms): void {
  const row = { terms, figures: noFigures() };
  draft.insert(priceMarkets, { _id: marketId, ...row, awaits: firstUnread(row) });
}

/**
 * Even odds are fair only until the price to beat is known. That is the close of the period's first
 * minute, so the pool has shut a minute before, even by a clock that is some seconds slow.
 */
export function openUpOrDown(terms: UpOrDown, funding: Funding): ExchangeCommand<boolean> {
  const id = upOrDownId(terms);
  const opening = { id, closesAt: terms.endsAt, poolClosesAt: terms.startsAt, prices: EVEN };
  const listing = { ...listingOf(terms), series: `${terms.coin}/${terms.kind}`, voidPrices: EVEN };
  return {
    kind: 'open_up_or_down',
    needs: housePoolNeeds(id),
    decide(draft) {
      if (draft.market(id) || !openHousePool(draft, funding, opening, listing)) return false;
      storeTerms(draft, id, terms);
      return true;
    },
  };
}

/** Opens those that are not open yet, for as long as the house can. */
export async function openPeriods(deps: Deps, periods: UpOrDown[]): Promise<void> {
  if (periods.length === 0) return;
  const open = await priceMarkets
    .model(deps.db)
    .distinct('_id', { _id: { $in: periods.map(upOrDownId) } });
  const due = periods.filter((terms) => !open.includes(upOrDownId(terms)));
  const funding = due.length > 0 && (await prepareFunding(deps, pricePoolSize));
  if (funding)
    await Promise.all(due.map((terms) => deps.ledger.submit(openUpOrDown(terms, funding))));
}
