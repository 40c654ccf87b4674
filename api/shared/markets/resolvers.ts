import { HOUR } from '../time.ts';

/** As stored, and as the API gives them. `feed` is the scores feed. */
export const RESOLVERS = ['creator', 'feed'] as const;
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
}

export const RESOLVER_KINDS: Record<Resolver, ResolverKind> = {
  creator: { name: 'creator', isPerson: true, resultDueMs: 0, hasOwnList: false },
  // Trading closes at kick-off, so a result is not late until the game is long over.
  feed: { name: 'scores feed', isPerson: false, resultDueMs: 12 * HOUR, hasOwnList: true },
};

export const resolverOf = ({ resolver }: { resolver: Resolver }): ResolverKind =>
  RESOLVER_KINDS[resolver];
