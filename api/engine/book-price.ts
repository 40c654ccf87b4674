// Once its pool has closed, a market's price is that of its last trade, or of a better offer made
// since. So it stays between the best bid and ask, as the pool's did, and no cancel moves it.
import { at } from '../shared/invariant.ts';
import { priceOf } from '../shared/markets/pricing.ts';
import { max, min, type Micros } from '../shared/money.ts';
import { firstLive, nextLive } from './book.ts';
import { prices, type Market } from './market.ts';
import type { Plan } from './plan.ts';
import { asTraded, bookSideOf, type Claim } from './terms.ts';
import type { Time } from './types.ts';

/** The first outcome's price once a plan has been carried out. Call it before that. */
export function bookPriceAfter({ core }: Market, { request, match, restingShares }: Plan): Micros {
  const last = match.makers.at(-1)?.entry.level.price ?? at(prices(core), 0);
  if (restingShares === 0n || request.limitPrice === null) return last;
  const { position } = asTraded(core, request);
  const offered = priceOf(position, request.limitPrice);
  return bookSideOf(request.side, position) === 'bid' ? max(last, offered) : min(last, offered);
}

/** The shares of a claim that anyone could have bought at `price` or less, from `since` until now. */
export function sharesOfferedSince(
  market: Market,
  claim: Claim,
  price: Micros,
  since: Time,
  now: Time,
): Micros {
  const { outcome, position } = asTraded(market.core, claim);
  const ladder = at(market.books, outcome)[bookSideOf('sell', position)];
  let shares = 0n;
  for (let entry = firstLive(ladder, now); entry; entry = nextLive(entry, now)) {
    if (priceOf(position, entry.level.price) > price) break;
    const { createdAt, amendments, remaining } = entry.order;
    // An amended order keeps its time, but may have come to this price a moment ago.
    if (createdAt <= since && !amendments) shares += remaining;
  }
  return shares;
}
