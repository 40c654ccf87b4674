import type { ExchangeCommand, Listing } from '../../exchange/index.ts';
import { refuse } from '../../shared/errors.ts';
import { MAX_CLARIFICATIONS } from '../../shared/limits.ts';
import { searchWords } from '../../shared/search.ts';
import { marketCommand } from './command.ts';

type Wording = Pick<Listing, 'title' | 'description' | 'rules'>;

const NOT_THE_CREATOR = refuse('forbidden', "Only a market's creator can change its wording.");

export function wordsOf(
  listing: Pick<Listing, 'title' | 'description' | 'outcomeNames'>,
): string[] {
  return searchWords([listing.title, listing.description, ...listing.outcomeNames].join(' '));
}

export function amend(
  userId: string,
  marketId: string,
  wording: Partial<Wording>,
): ExchangeCommand<null> {
  return marketCommand('amend_market', marketId, (market) => {
    const { row } = market;
    if (row.funderId !== userId) return NOT_THE_CREATOR;
    if (row.rulesLocked || row.status !== 'active') {
      const why = row.rulesLocked ? 'Someone else has placed an order' : 'Trading has ended';
      return refuse(
        'rules_locked',
        `${why}, so the wording is fixed. Add a clarification instead.`,
      );
    }
    const { title = row.title, description = row.description, rules = row.rules } = wording;
    market.revise({
      title,
      description,
      rules,
      searchWords: wordsOf({ ...row, title, description }),
    });
    return undefined;
  });
}

/** Sending the latest clarification again adds nothing. */
export function clarify(userId: string, marketId: string, text: string): ExchangeCommand<null> {
  return marketCommand('clarify_market', marketId, (market, { now }) => {
    const { funderId, status, clarifications } = market.row;
    if (funderId !== userId) return NOT_THE_CREATOR;
    if (clarifications.at(-1)?.text === text) return undefined;
    if (status === 'resolved') return refuse('already_resolved', 'This market is resolved.');
    if (clarifications.length >= MAX_CLARIFICATIONS) {
      return refuse(
        'limit_reached',
        `A market takes at most ${MAX_CLARIFICATIONS} clarifications.`,
      );
    }
    market.revise({ clarifications: [...clarifications, { text, createdAt: now }] });
    return undefined;
  });
}
