import { expect, test } from 'vitest';
import { QUEUE_NAMES } from '../../../shared/operator-queues.ts';
import { HOUR } from '../../../shared/time.ts';
import { useHunch, usd } from '../../../testing/hunch.ts';
import { expectNotices, noticesOf } from '../../../testing/inbox.ts';
import { useMailbox } from '../../../testing/mailbox.ts';
import { queuesJob, QUIET_MS } from './job.ts';

const mailbox = useMailbox();
const hunch = useHunch({ env: mailbox.env });

const look = () => queuesJob(hunch.deps).run(new AbortController().signal);

async function told(title: RegExp) {
  await Promise.all([look(), look()]);
  const notices = await noticesOf(await hunch.operator(), 'operator');
  return notices.filter((notice) => title.test(notice.title)).map(({ body }) => body);
}

test('the workload counts nothing that operators would not be told of', async () => {
  const { markets, dust, ...others } = await (
    await hunch.operator()
  ).call('GET /api/operator/workload');
  expect(Object.keys({ ...markets, ...others })).toEqual(QUEUE_NAMES);
});

test('operators hear of each new entry, and of a run of them together', async () => {
  const [operator, ann] = [await hunch.operator(), await hunch.signUp()];
  const ids = [];
  for (let made = 0; made < 4; made++) ids.push((await hunch.openMarket()).id);
  const report = (marketId = '') => ann.call('POST /api/reports', { marketId, reason: 'Spam.' });
  const dismiss = (marketId = '') =>
    operator.call('POST /api/operator/dismiss', { marketId, reason: 'It is fine.' });

  await report(ids[0]);
  expect(await told(/reported/)).toEqual(['It is waiting in the console.']);
  await report(ids[1]);
  await report(ids[2]);
  expect(await told(/reported/)).toHaveLength(1);
  hunch.advanceClock(QUIET_MS);
  expect((await told(/reported/))[0]).toBe('3 are waiting in the console.');
  hunch.advanceClock(QUIET_MS);
  expect(await told(/reported/)).toHaveLength(2);

  // The queue is no longer than it was, but holds something new.
  await dismiss(ids[0]);
  await report(ids[3]);
  expect(await told(/reported/)).toHaveLength(3);
  await dismiss(ids[3]);
  await look();
  await report(ids[3]);
  hunch.advanceClock(QUIET_MS);
  expect(await told(/reported/)).toHaveLength(4);
});

test('what holds up money is e-mailed, with a link to its queue', async () => {
  const operator = await hunch.operator();
  await hunch.openMarket({ endDate: hunch.timeIn(HOUR) });
  hunch.advanceClock(2 * HOUR);
  await look();
  const { link } = await mailbox.take(operator.user.email, /^A market needs a result$/);
  expect(link?.search).toBe('?tab=markets&queue=overdue');
  expect(mailbox.unread.filter(({ subject }) => subject.includes('reported'))).toEqual([]);
});

test('a suspended trader is told, of that, of their orders and of its end', async () => {
  const [operator, ann] = [await hunch.operator(), await hunch.signUp({ cash: usd(10) })];
  await ann.buy(await hunch.openMarket(), { shares: '10', limitPrice: '0.2', timeInForce: 'gtc' });
  const input = { accountId: ann.user.id, reason: 'Under review.' };

  await operator.call('POST /api/operator/accounts/:accountId/suspend', input);
  await mailbox.take(ann.user.email, /^Your trading is suspended$/);
  await expectNotices(ann, 'fill', [{ body: expect.stringContaining('suspended') }]);
  await operator.call('POST /api/operator/accounts/:accountId/restore', input);
  await mailbox.take(ann.user.email, /^You can trade again$/);
});
