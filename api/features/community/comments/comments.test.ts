import { expect, test } from 'vitest';
import { refusal, usd, useHunch, type Agent } from '../../../testing/hunch.ts';
import { Listener } from '../../../testing/listener.ts';
import { ensureDemoUser } from '../../identity/index.ts';
import { postComment } from './threads.ts';

const hunch = useHunch();
const LIST = 'GET /api/markets/:marketId/comments';

async function discussion() {
  const market = await hunch.openMarket();
  const marketId = market.id;
  const { call } = hunch.visitor;
  return {
    market,
    marketId,
    ann: await hunch.signUp(),
    bob: await hunch.signUp(),
    post: (author: Agent, body: string, parentId?: string) =>
      author.call('POST /api/markets/:marketId/comments', { marketId, body, parentId }),
    remove: (caller: Agent, commentId: string) =>
      caller.call('DELETE /api/markets/:marketId/comments/:commentId', { marketId, commentId }),
    list: (parentId?: string) => call(LIST, { marketId, parentId }),
    count: async () =>
      (await call('GET /api/markets/:marketId/comments/count', { marketId })).count,
  };
}

const bodies = (comments: { body: string }[]) => comments.map(({ body }) => body);

test('anyone reads a comment as it was typed, under a handle and nothing more', async () => {
  const { ann, post, list } = await discussion();
  const body = '<b>$1 & "more"</b>\n=SUM(A1) 🎉';
  const posted = await post(ann, `  ${body}\n`);

  expect(await list()).toEqual([posted]);
  expect(posted).toMatchObject({ author: ann.user.handle, authorIsDemo: false, body });
  expect(JSON.stringify(posted)).not.toMatch(new RegExp(`${ann.user.id}|${ann.user.email}`));
  await ann.call('PATCH /api/user', { handle: 'renamed' });
  expect(await list()).toMatchObject([{ author: 'renamed' }]);
});

test('a comment has 1 to 2,000 characters', async () => {
  const { ann, post, count } = await discussion();
  await post(ann, '🎉'.repeat(2_000));
  expect((await refusal(post(ann, ' \n '))).explanation).toBe('body is required');
  expect((await refusal(post(ann, 'x'.repeat(2_001)))).explanation).toContain('at most 2,000');
  expect(await count()).toBe(1);
});

test('threads come newest first and replies oldest first, one level deep', async () => {
  const { ann, bob, post, list, count } = await discussion();
  const first = await post(ann, 'first');
  await post(bob, 'second');
  const reply = await post(bob, 'reply', first.id);
  expect((await post(ann, 'reply to the reply', reply.id)).parentId).toBe(first.id);

  expect(await list()).toMatchObject([
    { body: 'second', replyCount: 0 },
    { body: 'first', replyCount: 2 },
  ]);
  expect(bodies(await list(first.id))).toEqual(['reply', 'reply to the reply']);
  expect(await count()).toBe(4);
});

test('a new comment does not shift the next page', async () => {
  const { ann, post, marketId } = await discussion();
  for (const body of ['1', '2', '3']) await post(ann, body);
  const first = await ann.page(LIST, { marketId, limit: 2 });
  await post(ann, '4');
  const second = await ann.page(LIST, { marketId, limit: 2, cursor: first.nextCursor });
  expect(bodies([...first.items, ...second.items])).toEqual(['3', '2', '1']);
  expect(second.nextCursor).toBeUndefined();
});

test("the author's largest position shows for as long as they hold it, if they chose to show it", async () => {
  const { post } = await discussion();
  const market = await hunch.openMarket({ outcomes: ['A', 'B', 'C'].map((name) => ({ name })) });
  const marketId = market.id;
  const ann = await hunch.signUp({ cash: usd(100) });
  await ann.buy(market, { outcome: 'B', position: 'no', shares: '30' });
  await ann.buy(market, { outcome: 'A', shares: '9' });
  await postComment(hunch.deps, ann.user.id, { marketId, body: 'Not B' });
  const shown = async () => (await ann.call(LIST, { marketId }))[0]!.authorPosition;
  const [a, b] = market.outcomes.map(({ id }) => id);

  expect(await shown()).toBeNull();
  await ann.showPositions();
  expect(await shown()).toEqual({ outcomeId: b, position: 'no', shares: '30' });
  expect((await post(ann, 'In another market')).authorPosition).toBeNull();
  await ann.sell(market, { outcome: 'B', position: 'no', all: true });
  expect(await shown()).toEqual({ outcomeId: a, position: 'yes', shares: '9' });
  await ann.sell(market, { outcome: 'A', all: true });
  expect(await shown()).toBeNull();
});

test("a demo account's comment is labelled", async () => {
  const { marketId, list } = await discussion();
  const { id } = await ensureDemoUser(hunch.deps, 'demo-owl');
  await postComment(hunch.deps, id, { marketId, body: 'Hoot' });
  expect(await list()).toMatchObject([{ author: 'demo-owl', authorIsDemo: true }]);
});

test('only its author or an operator with a reason may delete a comment', async () => {
  const { marketId, ann, bob, post, remove, list } = await discussion();
  const [one, two] = [await post(ann, 'one'), await post(ann, 'two')];
  expect((await refusal(remove(bob, one.id))).code).toBe('forbidden');
  await remove(ann, one.id);
  const operator = await hunch.operator();
  expect((await refusal(remove(operator, two.id))).fields).toHaveProperty('reason');
  const spam = { marketId, commentId: two.id, reason: 'Spam' };
  await operator.call('DELETE /api/markets/:marketId/comments/:commentId', spam);
  expect(await operator.call('GET /api/operator/actions', { limit: 1 })).toMatchObject([
    { action: 'delete_comment', account: ann.user.handle, reason: 'Spam' },
  ]);
  expect(await list()).toEqual([]);
  expect((await refusal(remove(ann, one.id))).code).toBe('not_found');
});

test('a deleted comment stays, emptied, until its last reply goes', async () => {
  const { ann, bob, post, remove, list, count } = await discussion();
  const thread = await post(ann, 'regretted');
  const reply = await post(bob, 'reply', thread.id);

  await remove(ann, thread.id);
  expect(await list()).toMatchObject([{ deleted: true, author: null, body: '', replyCount: 1 }]);
  expect([bodies(await list(thread.id)), await count()]).toEqual([['reply'], 1]);
  await remove(bob, reply.id);
  expect([await list(), await count()]).toEqual([[], 0]);
});

test('replies that cross a deletion are either refused or stay in sight', async () => {
  const { ann, bob, post, remove, list, count } = await discussion();
  const thread = await post(ann, 'going');
  const [, replies] = await Promise.all([
    remove(ann, thread.id),
    Promise.allSettled(['1', '2', '3', '4', '5'].map((body) => post(bob, body, thread.id))),
  ]);
  const refused = replies.filter(({ status }) => status === 'rejected');
  const kept = replies.length - refused.length;

  expect(refused).toMatchObject(refused.map(() => ({ reason: { code: 'not_found' } })));
  expect((await list()).map(({ replyCount }) => replyCount)).toEqual(kept > 0 ? [kept] : []);
  expect(await count()).toBe(kept);
});

test("an unknown market, or another market's comment, is not found", async () => {
  const [here, there] = [await discussion(), await discussion()];
  const { ann } = there;
  const { id } = await there.post(ann, 'elsewhere');
  const marketId = 'unknown';
  const refusals = await Promise.all(
    [
      here.post(ann, 'reply', id),
      here.remove(ann, id),
      here.list(id),
      ann.call(LIST, { marketId }),
      ann.call('GET /api/markets/:marketId/comments/count', { marketId }),
      ann.call('POST /api/markets/:marketId/comments', { marketId, body: 'Hello' }),
    ].map(refusal),
  );
  expect(refusals.map(({ status }) => status)).toEqual(Array(6).fill(404));
});

test('a like counts once, can be taken back, and orders the top threads across pages', async () => {
  const { marketId, ann, bob, post, remove } = await discussion();
  const [one, two] = [await post(ann, 'one'), await post(ann, 'two'), await post(ann, 'none')];
  const like = (by: Agent, commentId: string, method: 'PUT' | 'DELETE' = 'PUT') =>
    by.call(`${method} /api/markets/:marketId/comments/:commentId/like`, { marketId, commentId });
  await Promise.all([like(bob, one.id), like(bob, one.id), like(ann, one.id), like(ann, two.id)]);

  const top = { marketId, sort: 'top', limit: 2 } as const;
  const first = await bob.page(LIST, top);
  expect(first.items).toMatchObject([
    { body: 'one', likeCount: 2, liked: true },
    { body: 'two', likeCount: 1, liked: false },
  ]);
  expect(bodies(await bob.call(LIST, { ...top, cursor: first.nextCursor }))).toEqual(['none']);

  await Promise.all([like(bob, one.id, 'DELETE'), like(bob, one.id, 'DELETE')]);
  await remove(ann, two.id);
  expect((await bob.call(LIST, top))[0]).toMatchObject({ likeCount: 1, liked: false });
  expect((await refusal(like(bob, two.id))).code).toBe('not_found');
});

test('a reply tells the author whom it answers, for as long as it is shown', async () => {
  const { marketId, ann, bob, post, remove, count } = await discussion();
  const inbox = (of: Agent) => of.call('GET /api/notices');
  const thread = await post(ann, 'Rain');
  await post(ann, 'Or hail', thread.id);
  const reply = await post(bob, '🎉'.repeat(200), thread.id);
  const answer = await post(ann, 'Rude', reply.id);

  expect(await inbox(ann)).toMatchObject([
    {
      kind: 'reply',
      title: `@${bob.user.handle} replied to your comment`,
      body: `${'🎉'.repeat(140)}…`,
      path: `/market/${marketId}/comments/${thread.id}`,
    },
  ]);
  expect(bodies(await inbox(bob))).toEqual(['Rude']);
  const located = { marketId, commentId: answer.id };
  expect((await bob.call('GET /api/markets/:marketId/threads/:commentId', located)).id).toBe(
    thread.id,
  );

  const operator = await hunch.operator();
  const hide = () => operator.call('POST /api/operator/hide', { ...located, reason: 'Rude' });
  await Promise.all([hide(), hide()]);
  await remove(bob, reply.id);
  expect([await inbox(ann), await inbox(bob), await count()]).toEqual([[], [], 2]);
  await operator.call('POST /api/operator/unhide', { ...located, reason: 'Fair' });
  expect(await count()).toBe(3);
  await hide();
  await remove(ann, answer.id);
  expect(await count()).toBe(2);
});

test("a market's subscribers hear that its comments changed, and nobody else does", async () => {
  const [{ marketId, ann, post, remove }, elsewhere] = [await discussion(), await discussion()];
  const listener = await Listener.connect(hunch.visitor);
  listener.send({ type: 'subscribe', markets: [marketId] });
  await listener.heard('book_snapshot');

  await elsewhere.post(ann, 'Unheard');
  const { id } = await post(ann, 'Heard');
  await listener.heard('comments_updated');
  await remove(ann, id);
  await listener.heard('comments_updated', 2);
  expect(listener.all('comments_updated')).toEqual(
    Array(2).fill({ type: 'comments_updated', marketId }),
  );
});
