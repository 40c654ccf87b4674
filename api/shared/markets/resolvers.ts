import { HOUR, MINUTE } from '../time.ts';
import type { AuthorRole } from './changes.ts';

/** As stored, and as the API gives them. `feed` is the scores feed, and `price` the price feed. */
export const RESOLVERS = ['creator', 'feed', 'price'] as const;
export type Resolver = (typeof RESOLVERS)[number];

/** What the rest of Hunch may know of whoever proposes a market's result. */
export interface ResolverKind {
  /** Within a sentence, after "the". */
  name: string;
  /** A person may hold a stake in the result, and answers for it by handle. */
  isPerson: boolean;
  /** How long after trading closes a result may take before it is overdue. */
  resultDueMs: number;
  /** Its markets have a list of their own, and are left out of trending. */
  hasOwnList: boolean;
  /** It goes by stored terms, and not by the wording, so nobody may change what that says. */
  hasFixedTerms: boolean;
}

export const RESOLVER_KINDS: Record<Resolver, ResolverKind> = {
  creator: {
    name: 'creator',
    isPerson: true,
    resultDueMs: 0,
    hasOwnList: false,
    hasFixedTerms: false,
  },
  feed: {
    name: 'scores feed',
    isPerson: false,
    // Trading closes at kick-off, so a result is not late until the game is long over.
    resultDueMs: 12 * HOUR,
    hasOwnList: true,
    hasFixedTerms: false,
  },
  price: {
    name: 'price feed',
    isPerson: false,
    resultDueMs: 30 * MINUTE,
    hasOwnList: false,
    hasFixedTerms: true,
  },
};

export const resolverOf = ({ resolver }: { resolver: Resolver }): ResolverKind =>
  RESOLVER_KINDS[resolver];

/** As whom a market's resolver signs a proposal. */
export const resolverRole = (market: { resolver: Resolver }): AuthorRole =>
  resolverOf(market).isPerson ? 'creator' : 'feed';
