import type { CommentSort } from '#shared/community';
import type { CommentView } from '#shared/views';

type Compare = (a: CommentView, b: CommentView) => number;

export const oldestFirst: Compare = (a, b) =>
  a.createdAt.localeCompare(b.createdAt) || a.id.localeCompare(b.id);

/** As the server sorts. */
export const ORDERS: Record<CommentSort, Compare> = {
  newest: (a, b) => oldestFirst(b, a),
  top: (a, b) => b.likeCount - a.likeCount || b.id.localeCompare(a.id),
};
