import { expect, test } from 'vitest';
import type { CaseStatus, Verdict } from '../../../shared/controls.ts';
import { refusal, useHunch, type Trader } from '../../../testing/hunch.ts';

const hunch = useHunch({ env: { HUNCH_RATE_LIMITS: 'on' } });

async function scene() {
  const [operator, market, ann, bob] = await Promise.all([
    hunch.operator(),
    hunch.openMarket(),
    hunch.signUp(),
    hunch.signUp(),
  ]);
  const marketId = market.id;
  const { call } = hunch.visitor;
  return {
    ann,
    bob,
    marketId,
    post: (by: Trader, body: string, parentId?: string) =>
      by.call('POST /api/markets/:marketId/comments', { marketId, body, parentId }),
    report: (by: Trader, reason: string, commentId?: string) =>
      by.call('POST /api/reports', { marketId, commentId, reason }),
    judge: (verdict: Verdict, commentId?: string) =>
      operator.call(`POST /api/operator/${verdict}`, { marketId, commentId, reason: 'Looked' }),
    cases: async (status: CaseStatus) =>
      (await operator.call('GET /api/operator/reports', { status })).filter(
        (found) => found.market.id === marketId,
      ),
    comments: (parentId?: string) =>
      call('GET /api/markets/:marketId/comments', { marketId, parentId }),
    count: async () =>
      (await call('GET /api/markets/:marketId/comments/count', { marketId })).count,
    isListed: async () => (await call('GET /api/markets')).some(({ id }) => id === marketId),
  };
}

test('each trader counts once, and any report reopens what was dismissed', async () => {
  const { ann, bob, report, judge, cases } = await scene();
  await Promise.all([report(ann, 'Vague'), report(ann, 'Vague'), report(ann, 'Vague')]);
  expect(await cases('open')).toMatchObject([
    { commentId: null, reportCount: 1, reports: [{ reporter: ann.user.handle, reason: 'Vague' }] },
  ]);

  await judge('dismiss');
  expect(await cases('open')).toEqual([]);
  expect((await refusal(judge('dismiss'))).code).toBe('not_found');
  await report(ann, 'Still vague');
  expect(await cases('open')).toMatchObject([{ reports: [{ reason: 'Still vague' }] }]);
  await report(bob, 'A copy');
  expect(await cases('open')).toMatchObject([{ reportCount: 2 }]);
});

test('a hidden market leaves the lists, and its holders can still open it', async () => {
  const { ann, marketId, report, judge, cases, isListed } = await scene();
  await judge('hide');
  await report(ann, 'Offensive');
  expect([await isListed(), await cases('open')]).toEqual([false, []]);
  expect(await cases('hidden')).toMatchObject([{ reportCount: 1 }]);
  expect(await ann.call('GET /api/markets/:marketId', { marketId })).toMatchObject({
    hidden: true,
  });
  const operator = await hunch.operator();
  const found = await operator.call('GET /api/operator/markets', { search: 'lisbon' });
  expect(found).toContainEqual(expect.objectContaining({ id: marketId, hidden: true }));

  await judge('unhide');
  expect([await isListed(), await cases('hidden')]).toEqual([true, []]);
});

test("a hidden comment's text and author leave public answers and the count, until it is shown again", async () => {
  const { ann, bob, post, report, judge, cases, comments, count } = await scene();
  const [lone, thread] = [await post(bob, 'Buy my coin'), await post(bob, 'Rude')];
  const reply = await post(bob, 'Ruder', thread.id);
  await post(ann, 'Please stop', thread.id);
  await report(ann, 'Spam', lone.id);
  for (const { id } of [lone, thread, reply]) await judge('hide', id);

  const emptied = { hidden: true, body: '', author: null };
  expect(await comments()).toMatchObject([{ id: thread.id, ...emptied }]);
  expect(await comments(thread.id)).toMatchObject([emptied, { body: 'Please stop' }]);
  expect(await count()).toBe(1);
  expect((await cases('hidden')).map(({ content }) => content)).toContainEqual({
    author: bob.user.handle,
    text: 'Buy my coin',
  });

  await judge('unhide', lone.id);
  expect(await comments()).toMatchObject([emptied, { body: 'Buy my coin', hidden: false }]);
  expect(await count()).toBe(2);
});

test('a comment that its author has deleted cannot be reported, and its reports can be dismissed', async () => {
  const { ann, bob, marketId, post, report, judge, cases } = await scene();
  const { id: commentId } = await post(bob, 'Regretted');
  await report(ann, 'Rude', commentId);
  await bob.call('DELETE /api/markets/:marketId/comments/:commentId', { marketId, commentId });

  expect(await cases('open')).toMatchObject([{ commentId, content: null }]);
  expect((await refusal(report(bob, 'Gone', commentId))).code).toBe('not_found');
  await judge('dismiss', commentId);
  expect(await cases('open')).toEqual([]);
});

test('a trader makes at most 60 reports an hour', async () => {
  const { ann, bob, report } = await scene();
  for (let made = 0; made < 60; made += 1) await report(ann, 'Again');
  expect((await refusal(report(ann, 'Again'))).code).toBe('rate_limited');
  expect(await report(bob, 'Once')).toBeNull();
});
