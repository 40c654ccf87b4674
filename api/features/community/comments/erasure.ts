import type { Connection } from 'mongoose';
import { HunchError } from '../../../shared/errors.ts';
import type { Deps } from '../../deps.ts';
import { unlike } from './likes.ts';
import { commentRows, likeRows } from './tables.ts';
import { deleteComment } from './threads.ts';

/** As if their author deleted each, so that others' replies and the counts stay whole. */
export async function eraseComments(deps: Deps, authorId: string): Promise<void> {
  const written = commentRows(deps.db).find({ authorId }, 'marketId').lean().cursor();
  for await (const { _id: commentId, marketId } of written) {
    await deleteComment(deps, authorId, { marketId, commentId }).catch((error: unknown) => {
      // Another process is erasing the same account.
      if (!(error instanceof HunchError && error.code === 'not_found')) throw error;
    });
  }
}

export async function eraseLikes(db: Connection, accountId: string): Promise<void> {
  for await (const { commentId } of likeRows(db).find({ accountId }).lean().cursor()) {
    await unlike(db, accountId, commentId);
  }
}
