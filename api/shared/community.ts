export const COMMENT_SORTS = ['newest', 'top'] as const;
export type CommentSort = (typeof COMMENT_SORTS)[number];

/** How one account stands to another. It has at most one of these to each. */
export const RELATIONS = ['follow', 'mute', 'block'] as const;
export type Relation = (typeof RELATIONS)[number];

/** MongoDB merges the sorted index ranges of up to 200 values, so a feed reads only its page. */
export const MAX_RELATIONS: Record<Relation, number> = { follow: 200, mute: 1_000, block: 1_000 };

export const FEED_KINDS = ['market', 'comment', 'trade'] as const;
export type FeedKind = (typeof FEED_KINDS)[number];

export const MAX_TOP_HOLDERS = 10;

export function threadPath(marketId: string, threadId: string): string {
  return `/market/${marketId}/comments/${threadId}`;
}
