import { expect, test } from 'vitest';
import { CHUNK_SIZE } from '../../exchange/index.ts';
import { byCallerId, readBalance } from '../../ledger/index.ts';
import { fromDecimal, sum } from '../../shared/money.ts';
import { ownHunch, refusal, usd, useHunch } from '../../testing/hunch.ts';
import { instantJudge } from '../../testing/results.ts';
import { placeOrder } from '../trading/index.ts';
import { decideResult } from './rulings.ts';

const hunch = useHunch();

test('winners get $1 a share, losers nothing, and the funder what is left', async () => {
  const [creator, winner, loser] = await Promise.all(
    [100, 40, 30].map((dollars) => hunch.signUp({ cash: usd(dollars) })),
  );
  const market = await creator!.createMarket({ liquidity: 100 });
  const { filledShares } = await winner!.buy(market, { amount: 40 });
  await loser!.buy(market, { outcome: 'NO', amount: 20 });
  await loser!.buy(market, { outcome: 'NO', shares: 50, limitPrice: 0.1 });

  const resolved = await hunch.resolve(market, { outcome: 'yes' });

  expect(resolved).toMatchObject({
    status: 'resolved',
    outcomes: [{ payout: '1' }, { payout: '0' }],
    resolution: { kind: 'winner' },
  });
  expect(await winner!.cash()).toBe(fromDecimal(filledShares));
  expect(await loser!.funds()).toEqual({ cash: usd(10), reserved: 0n });
  expect(await creator!.cash()).toBe(usd(160) - fromDecimal(filledShares));
  expect(await winner!.call('GET /api/portfolio/bets')).toMatchObject([
    { status: 'settled', amount: '40', payout: filledShares },
  ]);
  expect(await loser!.call('GET /api/portfolio/bets')).toMatchObject([
    { amount: '20', payout: '0' },
  ]);
  expect((await refusal(winner!.buy(market, { amount: 1 }))).code).toBe('market_closed');
});

test('a tie splits the dollar, and NO is paid what the other outcomes pay', async () => {
  const market = await hunch.openMarket({ outcomes: ['A', 'B', 'C'].map((name) => ({ name })) });
  const trader = await hunch.signUp({ cash: usd(100) });
  await trader.buy(market, { outcome: 'A', shares: 10 });
  await trader.buy(market, { outcome: 'C', position: 'no', shares: 20 });
  const before = await trader.cash();

  const resolved = await hunch.resolve(market, { payouts: { a: 0.5, B: '0.5' } });

  expect(resolved.resolution?.kind).toBe('split');
  expect(await trader.cash()).toBe(before + usd(25));
});

test('a result is final: the same again changes nothing, and another is refused', async () => {
  const market = await hunch.openMarket();
  const first = await hunch.resolve(market, { outcome: 'NO' });

  expect(await hunch.resolve(market, { payouts: [0, 1] })).toEqual(first);
  expect((await refusal(hunch.resolve(market, { outcome: 'YES' }))).code).toBe('already_resolved');
});

test.each([
  {},
  { outcome: 'YES', void: true },
  { outcome: 'Maybe' },
  { payouts: [0.5, 0.6] },
  { payouts: [1] },
  { payouts: { yes: 0.5, YES: 0.5 } },
])('the ruling %j is refused', async (ruling) => {
  const market = await hunch.openMarket();
  expect((await refusal(hunch.resolve(market, ruling))).status).toBe(400);
});

test('a trader cannot resolve a market', async () => {
  const [{ id: marketId }, trader] = await Promise.all([hunch.openMarket(), hunch.signUp()]);
  const ruling = { marketId, outcome: 'YES', evidence: 'Trust me.' };
  expect(
    (await refusal(trader.call('POST /api/markets/:marketId/resolution', ruling))).status,
  ).toBe(403);
});

test('a payout that was cut short goes on after a restart, and pays each holder once', async () => {
  const own = await ownHunch();
  const market = await own.openMarket();
  const house = (await own.operator()).user.id;
  const holders = Array.from({ length: 2 * CHUNK_SIZE + 10 }, (_, index) => `holder-${index}`);
  const { ledger } = own.deps;
  await ledger.submit({
    kind: 'test_stakes',
    idempotency: byCallerId(house, 'stakes', {}),
    needs: { balances: [`cash:${house}`] },
    decide(draft) {
      const line = { type: 'deposit', amount: usd(1), status: 'completed' } as const;
      for (const accountId of holders) {
        draft.post([{ from: `cash:${house}`, to: `cash:${accountId}`, amount: usd(1) }]);
        draft.addTransaction({ ...line, accountId, cashChange: usd(1) });
        draft.addTransaction({ ...line, accountId: house, cashChange: -usd(1) });
      }
      return null;
    },
  });
  const bet = {
    id: 'bet',
    marketId: market.id,
    outcome: 'YES',
    side: 'buy',
    position: 'yes',
    amount: usd(1),
  } as const;
  const orders = await Promise.all(holders.map((holder) => ledger.submit(placeOrder(holder, bet))));

  await ledger.submit(
    decideResult(market.id, instantJudge(house), {
      kind: 'winner',
      payouts: [usd(1), 0n],
      evidence: '',
    }),
  );
  await own.restart();

  await expect.poll(() => readBalance(own.deps.db, `market:${market.id}`)).toBe(0n);
  const paid = await Promise.all(
    holders.map((holder) => readBalance(own.deps.db, `cash:${holder}`)),
  );
  expect(paid).toEqual(orders.map(({ filledShares }) => fromDecimal(filledShares)));
  expect(sum(paid)).toBeGreaterThan(usd(holders.length));
  expect(await own.audit()).toEqual([]);
});
