import type { ClientSession, Connection } from 'mongoose';
import { threadPath } from '../../../shared/community.ts';
import type { Deps } from '../../deps.ts';
import { getUser } from '../../identity/index.ts';
import { notify, retractNotice } from '../../notifications/index.ts';
import type { CommentRow, UndeletedComment } from './tables.ts';

const QUOTED_CHARACTERS = 140;

const keyOf = ({ _id }: CommentRow): string => `reply/${_id}`;

export async function announceReply(
  deps: Pick<Deps, 'db' | 'now'>,
  reply: UndeletedComment,
  marketTitle: string,
  session: ClientSession,
): Promise<void> {
  const { notifiedId: accountId, marketId, parentId, body } = reply;
  if (!accountId || !parentId) return;
  const { handle } = await getUser(deps.db, reply.authorId);
  const quoted = Array.from(body).slice(0, QUOTED_CHARACTERS).join('');
  const content = {
    title: `@${handle} replied to your comment`,
    body: quoted === body ? body : `${quoted}…`,
    subject: marketTitle,
    path: threadPath(marketId, parentId),
  };
  await notify(deps, { accountId, kind: 'reply', key: keyOf(reply), ...content }, session);
}

/** The notice quotes the reply, so it must not outlast it. */
export async function retractReply(
  db: Connection,
  reply: CommentRow,
  session: ClientSession,
): Promise<void> {
  const { notifiedId: accountId } = reply;
  if (accountId) await retractNotice(db, { accountId, key: keyOf(reply) }, session);
}
