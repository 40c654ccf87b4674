import { expect, test } from 'vitest';
import type { CommentView } from '#shared/views';
import {
  aMarket,
  answer,
  aUser,
  callsTo,
  fill,
  inDays,
  refusal,
  renderUi,
  screen,
} from '../../testing/render.tsx';
import { Details } from './Details.tsx';
import { MarketPage } from './MarketPage.tsx';

const SPAM: CommentView = {
  id: 'comment-1',
  author: 'ann',
  authorIsDemo: false,
  authorPosition: null,
  authorIsMuted: false,
  likeCount: 0,
  liked: false,
  body: 'Spam',
  deleted: false,
  hidden: false,
  parentId: null,
  replyCount: 0,
  createdAt: inDays(-1),
};

const button = (name: string) => screen.findByRole('button', { name });

function answerComments(comments: CommentView[]) {
  answer({
    'GET /api/markets/:marketId/comments': comments,
    'GET /api/markets/:marketId/comments/count': { count: comments.length },
  });
}

async function openComments(as?: ReturnType<typeof aUser>) {
  answerComments([SPAM]);
  const user = renderUi(<Details market={aMarket()} />, { as });
  await user.click(await screen.findByRole('tab', { name: 'Comments (1)' }));
  await screen.findByText('Spam');
  return user;
}

test('the tabs follow the keyboard, and keep a half-written comment', async () => {
  const user = renderUi(<Details market={aMarket()} />, { as: aUser() });
  async function press(key: string, name: string | RegExp) {
    await user.keyboard(`{${key}}`);
    await screen.findByRole('tabpanel', { name });
    expect(screen.getByRole('tab', { name, selected: true })).toBe(document.activeElement);
  }
  await user.tab();
  await press('ArrowLeft', /^Comments/);
  await fill(user, screen.getByLabelText('Your comment'), 'Half a thought');
  await user.click(screen.getByRole('tab', { name: /^Comments/ }));
  await press('ArrowRight', 'About');
  await press('ArrowRight', 'Rules');
  await press('Home', 'About');
  await press('End', /^Comments/);
  screen.getByDisplayValue('Half a thought');
});

test('a source with a dash in its address is one link', async () => {
  const source = 'https://en.wikipedia.org/wiki/2026–27_NBA_season';
  const user = renderUi(<Details market={aMarket({ rules: `Source: ${source}` })} />);
  await user.click(screen.getByRole('tab', { name: 'Rules' }));
  expect((await screen.findByRole('link', { name: source })).getAttribute('href')).toBe(source);
});

test('a visitor is asked to log in to comment', async () => {
  await openComments();
  await button('Log in to comment');
  expect(screen.queryByLabelText('Your comment')).toBeNull();
});

test("a trader cannot delete someone else's comment", async () => {
  await openComments(aUser());
  await button('Reply');
  expect(screen.queryByRole('button', { name: 'Delete' })).toBeNull();
});

test("an operator deletes someone else's comment with a reason", async () => {
  const user = await openComments(aUser({ role: 'operator' }));
  const route = 'DELETE /api/markets/:marketId/comments/:commentId';
  answer({ [route]: null });
  answerComments([]);
  await user.click(await button('Delete'));
  expect(await button('Delete for good')).toHaveProperty('disabled', true);
  await fill(user, screen.getByLabelText('Reason for deleting'), 'It is an advertisement.');
  await user.click(await button('Delete for good'));
  await screen.findByRole('tab', { name: 'Comments (0)' });
  expect(callsTo(route)).toMatchObject([{ commentId: SPAM.id, reason: 'It is an advertisement.' }]);
});

test('a market that fails to load can be tried again, and a missing one leads back', async () => {
  answer({ 'GET /api/markets/:marketId': refusal('internal', 'Broken') });
  const user = renderUi(<MarketPage />, { path: '/market/gone', route: '/market/:id' });
  await screen.findByRole('heading', { name: 'Unable to load this market' });

  answer({ 'GET /api/markets/:marketId': refusal('not_found', 'No such market') });
  await user.click(await button('Try again'));
  await screen.findByRole('heading', { name: 'Market not found' });
  expect(screen.getByRole('link', { name: 'Back to Markets' }).getAttribute('href')).toBe('/');
});
