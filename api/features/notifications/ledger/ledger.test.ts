import { expect, test } from 'vitest';
import { byCallerId } from '../../../ledger/index.ts';
import type { NoticeKind } from '../../../shared/accounts/notices.ts';
import { DAY } from '../../../shared/time.ts';
import { usd, useHunch } from '../../../testing/hunch.ts';
import { expectNotices, noticesOf } from '../../../testing/inbox.ts';
import { usePushService } from '../../../testing/push-service.ts';
import { withdrawer } from '../../../testing/withdrawer.ts';
import { decideOrder, orderNeeds } from '../../trading/index.ts';
import { LINES_AT_ONCE } from './statements.ts';

const { fetchPush, newDevice } = usePushService();
const hunch = useHunch({ fetchPush });

const trader = (dollars = 500) => hunch.signUp({ cash: usd(dollars) });

test('a resting order’s fills make one notice and one push, with two processes at work', async () => {
  const [other, market, ann, bob] = await Promise.all([
    hunch.sibling({ fetchPush }),
    hunch.openMarket(),
    trader(),
    trader(),
  ]);
  await expectNotices(ann, 'deposit', [{ body: '$500.00 was added to your cash.' }]);
  const device = newDevice((await ann.call('GET /api/push/key')).publicKey);
  await ann.call('PUT /api/push/subscription', device.subscription);
  const take = (shares: number, by = bob) => by.buy(market, { shares, position: 'no' });

  await ann.buy(market, { shares: 100, limitPrice: '0.5' });
  await take(10);
  const path = `/market/${market.id}`;
  const body = 'Bought 10.00 Yes at 50¢ for $5.00.';
  await expectNotices(ann, 'fill', [
    { title: 'Order partly filled', body, subject: market.title, path },
  ]);
  await device.heard();
  await Promise.all(Array.from({ length: 9 }, (_, n) => take(10, n % 2 ? bob : bob.via(other))));
  const filled = { title: 'Order filled', body: 'Bought 100.00 Yes at 50¢ for $50.00.' };
  await expectNotices(ann, 'fill', [filled]);

  // Once it is read and a minute has passed, a fill is news again.
  await ann.call('POST /api/notices/read', {});
  hunch.advanceClock(61_000);
  for (const shares of [2, 3]) await ann.buy(market, { shares, limitPrice: '0.5' });
  await take(5);
  const next = { title: '2 fills', body: 'Bought 5.00 Yes at 50¢ for $2.50.', read: false };
  await expectNotices(ann, 'fill', [next, { ...filled, read: true }]);
  await device.heard(2);
  expect(device.titles).toEqual(['Order partly filled', '2 fills']);
  expect(await noticesOf(bob, 'fill')).toEqual([]);
});

test('a withdrawal is told once it has reached the wallet', async () => {
  const { ann, withdraw } = await withdrawer(hunch);
  await withdraw();
  const sent = { title: 'Withdrawal sent', body: '$10.00 has reached your wallet.' };
  await expectNotices(ann, 'withdrawal', [sent]);
});

test('each holder hears of a proposal and a payout once, in chunks and through a restart', async () => {
  const [creator, winner, loser] = await Promise.all([trader(2_000), trader(), trader()]);
  const market = await creator.createMarket({ endDate: hunch.timeIn(DAY) });
  await Promise.all([
    winner.buy(market, { shares: 30 }),
    loser.buy(market, { shares: 20, position: 'no' }),
    creator.buy(market, { shares: 1 }),
  ]);
  const crowd = Array.from({ length: LINES_AT_ONCE + 20 }, (_, n) => `holder-${n}`);
  const amount = usd(1);
  const order = { id: 'bet', marketId: market.id, outcome: 'yes', amount } as const;
  const house = `cash:${creator.user.id}` as const;
  await Promise.all(
    crowd.map((accountId) =>
      hunch.deps.ledger.submit({
        kind: 'test_stake',
        idempotency: byCallerId(accountId, 'bet', {}),
        needs: { ...orderNeeds(accountId, market.id), balances: [house, `cash:${accountId}`] },
        decide(draft) {
          const line = { type: 'liquidity', amount, status: 'completed' } as const;
          draft.post([{ from: house, to: `cash:${accountId}`, amount }]);
          draft.addTransaction({ ...line, accountId, cashChange: amount });
          draft.addTransaction({ ...line, accountId: creator.user.id, cashChange: -amount });
          return decideOrder(draft, accountId, { ...order, side: 'buy', position: 'yes' });
        },
      }),
    ),
  );
  const toldOf = (kind: NoticeKind) =>
    hunch.deps.db.collection('notices').countDocuments({ accountId: { $in: crowd }, kind });

  const result = { marketId: market.id, outcome: 'yes', evidence: 'It rained.' };
  await creator.call('POST /api/markets/:marketId/resolution', result);
  const title = 'Result proposed: Yes';
  await expectNotices(winner, 'proposal', [{ title, body: expect.stringContaining('pay $30.00') }]);
  await expectNotices(loser, 'proposal', [{ title, body: expect.stringContaining('pay nothing') }]);
  await expect.poll(() => toldOf('proposal')).toBe(crowd.length);
  expect(await noticesOf(creator, 'proposal')).toEqual([]);

  await hunch.resolve(market, { outcome: 'yes' });
  await hunch.restart();
  await expect
    .poll(async () => (await noticesOf(creator, 'payout'))[0]?.body)
    .toMatch(/^Your pool/);
  expect(await toldOf('payout')).toBe(crowd.length);
  await expectNotices(winner, 'payout', [
    { title: '$30.00 paid out', body: 'Your 30.00 Yes shares paid $30.00.' },
  ]);
  await expectNotices(loser, 'payout', [
    { title: 'Market resolved', body: 'Your 20.00 No shares paid nothing.' },
  ]);
});

test('the history of a database from before there were notices is no news', async () => {
  const ann = await trader(7);
  await expectNotices(ann, 'deposit', [{}]);
  for (const name of ['notices', 'notice_bookmarks']) await hunch.deps.db.dropCollection(name);
  await hunch.restart();

  await ann.deposit(usd(3));
  await expectNotices(ann, 'deposit', [{ body: '$3.00 was added to your cash.' }]);
  expect(await hunch.deps.db.collection('notices').estimatedDocumentCount()).toBe(1);
});
