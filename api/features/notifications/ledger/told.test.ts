import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../../shared/time.ts';
import { useHunch, usd } from '../../../testing/hunch.ts';
import { expectNotices, noticesOf } from '../../../testing/inbox.ts';
import { useMailbox } from '../../../testing/mailbox.ts';
import { MAX_DAILY_NOTICE_EMAILS } from '../../identity/email/notices.ts';
import { notify } from '../inbox/notify.ts';

const mailbox = useMailbox();
const hunch = useHunch({ env: mailbox.env });

const RESTING = { shares: '10', limitPrice: '0.2', timeInForce: 'gtc' } as const;
const saying = (words: string) => ({ body: expect.stringContaining(words) });

test('a holder is e-mailed an amendment and a clarification, but not a new category', async () => {
  const market = await hunch.openMarket();
  const [operator, ann] = [await hunch.operator(), await hunch.signUp({ cash: usd(10) })];
  await ann.buy(market, { amount: '5' });
  const change = { marketId: market.id, reason: 'A slip.' };

  await operator.call('PATCH /api/markets/:marketId', { ...change, category: 'sports' });
  await operator.call('PATCH /api/markets/:marketId', {
    ...change,
    title: 'Will it rain in Porto?',
  });
  const text = 'Drizzle counts.';
  await operator.call('POST /api/markets/:marketId/clarifications', { marketId: market.id, text });

  const email = await mailbox.take(ann.user.email, /^Market amended$/);
  expect(email.text).toMatch(/Will it rain in Porto\?[^]+changed the question/);
  expect(email.link?.pathname).toContain(market.id);
  await mailbox.take(ann.user.email, /^Rules clarified$/);
  expect(mailbox.unread.filter(({ subject }) => subject === 'Market amended')).toEqual([]);
});

test('a run of notices of one kind crowds out no e-mail of another', async () => {
  const { user } = await hunch.signUp();
  const notice = { accountId: user.id, email: true, body: 'News.', path: '/' };
  const run = Array.from({ length: 12 }, () => ({ ...notice, key: randomUUID(), title: 'Run' }));
  await notify(
    hunch.deps,
    run.map((each) => ({ ...each, kind: 'market' as const })),
  );
  hunch.advanceClock(1);
  await notify(hunch.deps, { ...notice, kind: 'proposal', key: 'last', title: 'Last' });

  await mailbox.take(user.email, /^Last$/);
  await expect
    .poll(() => mailbox.unread.filter(({ subject }) => subject === 'Run'))
    .toHaveLength(MAX_DAILY_NOTICE_EMAILS.unverified);
});

test('an owner is told of orders and stops that end without them, and of no others', async () => {
  const market = await hunch.openMarket({ endDate: hunch.timeIn(DAY) });
  const ann = await hunch.signUp({ cash: usd(50) });
  const { id } = await ann.buy(market, RESTING);
  await ann.call('DELETE /api/orders/:id', { id });
  await ann.buy(market, { ...RESTING, expiresAt: hunch.timeIn(HOUR) });
  await ann.buy(market, RESTING);
  await ann.buy(market, RESTING);
  await ann.buy(market, { amount: '10' });
  const stop = { id: randomUUID(), marketId: market.id, outcome: 'YES', triggerPrice: '0.3' };
  await ann.call('POST /api/stops', { ...stop, kind: 'stop_loss' });

  hunch.advanceClock(2 * HOUR);
  await expectNotices(ann, 'fill', [{ title: 'Order cancelled', ...saying('ran out') }]);
  expect(await noticesOf(ann, 'stop')).toEqual([]);

  hunch.advanceClock(DAY);
  const closed = { title: 'Orders cancelled', ...saying('has stopped') };
  await expectNotices(ann, 'fill', [closed, saying('ran out')]);
  await expectNotices(ann, 'stop', [{ title: 'Stop-loss cancelled', ...saying('has ended') }]);
});
