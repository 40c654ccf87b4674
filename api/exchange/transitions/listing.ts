// A market's opening, and what is said of it.
import { openMarket, type Opening } from '../../engine/index.ts';
import { isRefusal, refuse, refuseField, type Refusal } from '../../shared/errors.ts';
import { MAX_CLARIFICATIONS } from '../../shared/limits.ts';
import { searchWords } from '../../shared/markets/search.ts';
import { ADD_MARKET, type ExchangeDraft } from '../draft.ts';
import { EDITOR, type MarketDraft } from '../market-draft.ts';
import type { Listing } from '../tables.ts';

export type Wording = Pick<Listing, 'title' | 'description' | 'rules'>;

function wordsOf(listing: Pick<Listing, 'title' | 'description' | 'outcomeNames'>): string[] {
  return searchWords([listing.title, listing.description, ...listing.outcomeNames].join(' '));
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

export function amend(market: MarketDraft, wording: Partial<Wording>): Refusal | undefined {
  const { row } = market;
  if (row.rulesLocked || row.status !== 'active') {
    const why = row.rulesLocked ? 'Someone else has placed an order' : 'Trading has ended';
    return refuse('rules_locked', `${why}, so the wording is fixed. Add a clarification instead.`);
  }
  const { title = row.title, description = row.description, rules = row.rules } = wording;
  const searchWords = wordsOf({ ...row, title, description });
  market[EDITOR].revise({ title, description, rules, searchWords });
  return undefined;
}

/** Sending the latest clarification again adds nothing. */
export function clarify(market: MarketDraft, text: string): Refusal | undefined {
  const editor = market[EDITOR];
  const { status, clarifications } = market.row;
  if (clarifications.at(-1)?.text === text) return undefined;
  if (status === 'resolved') return refuse('already_resolved', 'This market is resolved.');
  if (clarifications.length >= MAX_CLARIFICATIONS) {
    return refuse('limit_reached', `A market takes at most ${MAX_CLARIFICATIONS} clarifications.`);
  }
  editor.revise({ clarifications: [...clarifications, { text, createdAt: editor.draft.now }] });
  return undefined;
}

export function setHidden(market: MarketDraft, hidden: boolean): void {
  // Clients would take news of a resolved market for its resolution.
  if (market.row.status === 'resolved') market[EDITOR].set({ hidden });
  else market[EDITOR].revise({ hidden });
}
