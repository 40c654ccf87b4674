// A market's opening, and how it is listed.
import { openMarket, type Opening } from '../../engine/index.ts';
import { isRefusal, refuseField, type Refusal } from '../../shared/errors.ts';
import { searchWords } from '../../shared/markets/search/words.ts';
import { ADD_MARKET, type ExchangeDraft } from '../draft.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import type { Listing, MarketRow } from '../tables.ts';

export function wordsOf(
  listing: Pick<Listing, 'title' | 'description' | 'outcomeNames' | 'tags'>,
): string[] {
  const { title, description, outcomeNames, tags = [] } = listing;
  return searchWords([title, description, ...outcomeNames, ...tags].join(' '));
}

/** Whoever provides the pool is the creator. The command needs their cash and the market's id. */
export function open(
  draft: ExchangeDraft,
  opening: Opening,
  listing: Omit<Listing, 'liquidity' | 'searchWords'>,
  cash = draft.balance(`cash:${opening.providerId}`),
): Refusal | undefined {
  if (opening.closesAt <= draft.now) {
    return refuseField('endDate', 'The end date must be in the future.');
  }
  const opened = openMarket(opening, cash);
  if (isRefusal(opened)) return opened;
  const derived = { liquidity: opening.liquidity, searchWords: wordsOf(listing) };
  draft[ADD_MARKET](opened.market, { ...listing, ...derived })[EDITOR].record(opened.effects);
  return undefined;
}

/** As the editor's `revise`, but quiet once resolved: clients would take news for the resolution. */
export function reviseListing(market: MarketDraft, fields: Partial<MarketRow>): void {
  if (market.row.status === 'resolved') market[EDITOR].set(fields);
  else market[EDITOR].revise(fields);
}

export function setHidden(market: MarketDraft, hidden: boolean): void {
  reviseListing(market, { hidden });
}

/** Tags change nothing that a share pays, so they make no new version. */
export function setTags(market: MarketDraft, tags: string[]): void {
  reviseListing(market, { tags, searchWords: wordsOf({ ...market.row, tags }) });
}
