import { expect, test } from 'vitest';
import type { CommentView } from '#shared/views';
import { dispatch } from '../../../data/live/dispatch.ts';
import {
  aMarket,
  answer,
  aUser,
  fill,
  inDays,
  refusal,
  renderUi,
  screen,
  seeText,
} from '../../../testing/render.tsx';
import { Comments } from './Comments.tsx';

const LIST = 'GET /api/markets/:marketId/comments';
const market = aMarket();

const aComment = (body: string, fields: Partial<CommentView> = {}): CommentView => ({
  ...{ id: body, body, author: 'bob', authorIsDemo: false, authorIsMuted: false },
  ...{ authorPosition: null, deleted: false, hidden: false, parentId: null, replyCount: 0 },
  ...{ likeCount: 0, liked: false, createdAt: inDays(-1), ...fields },
});

test('a comment that is removed keeps its place and the reply being typed, and a new one waits', async () => {
  answer({ [LIST]: [aComment('Regretted')] });
  const user = renderUi(<Comments market={market} />, { as: aUser() });
  await user.click(await screen.findByRole('button', { name: 'Reply' }));
  await fill(user, screen.getByLabelText('Your reply'), 'Half a reply');

  answer({ [LIST]: [aComment('Newer')] });
  dispatch({ type: 'comments_updated', marketId: market.id });
  await seeText('This comment was removed.');
  screen.getByDisplayValue('Half a reply');
  expect([screen.queryByText('Regretted'), screen.queryByText('Newer')]).toEqual([null, null]);

  await user.click(screen.getByRole('button', { name: 'Show 1 new comment' }));
  await seeText('Newer');
});

test('a like that is refused is taken back, with the reason', async () => {
  answer({
    [LIST]: [aComment('Rain', { likeCount: 2 })],
    'PUT /api/markets/:marketId/comments/:commentId/like': refusal('forbidden', 'You are blocked.'),
  });
  const user = renderUi(<Comments market={market} />, { as: aUser() });
  await user.click(await screen.findByRole('button', { name: 'Like, 2 so far' }));
  await seeText('You are blocked.');
  screen.getByRole('button', { name: 'Like, 2 so far', pressed: false });
});
