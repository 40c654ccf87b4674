import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { requireMarket } from '../../exchange/index.ts';
import { fromDecimal, sum } from '../../shared/money.ts';
import { HOUR } from '../../shared/time.ts';
import { ownHunch, refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { expectNotices } from '../../testing/inbox.ts';
import { instantJudge, resultOf, tended } from '../../testing/results.ts';
import { placeOrder } from '../trading/index.ts';
import { decideResult } from './rulings.ts';

const hunch = useHunch({ env: { HUNCH_RULING_SECONDS: '3600' } });

const signUp = (dollars: number) => hunch.signUp({ cash: usd(dollars) });
const cashOf = async (...traders: Trader[]) =>
  sum(await Promise.all(traders.map((each) => each.cash())));
const resting = (limitPrice: string) => ({
  shares: '1000',
  limitPrice,
  timeInForce: 'gtc' as const,
});

async function voided(market: { id: string }) {
  await hunch.resolve(market, { void: true });
  await resultOf(hunch, market).after(HOUR);
  return tended(hunch, market.id);
}

test('a creator who opens at 0.1% and buys up to 90% gets none of the $1,000 that a trader bet', async () => {
  const [creator, trader] = await Promise.all([signUp(5_000), signUp(1_000)]);
  const outcomes = [{ name: 'YES', probability: 0.001 }, { name: 'NO' }];
  const market = await creator.createMarket({ outcomes });
  await creator.buy(market, { amount: 1_000, limitPrice: '0.9', timeInForce: 'ioc' });
  await trader.buy(market, { amount: 1_000 });

  const result = await voided(market);

  expect([await trader.cash(), await creator.cash()]).toEqual([usd(1_000), usd(5_000)]);
  expect(result.resolution?.kind).toBe('void');
  expect(result.outcomes.map(({ payout }) => payout)).toEqual([undefined, undefined]);
  await expectNotices(trader, 'payout', [{ title: '$1,000.00 refunded' }]);
  expect((await trader.call('GET /api/portfolio/transactions'))[0]).toMatchObject({
    type: 'payout',
    refund: true,
    amount: '1000',
  });
  expect(await trader.call('GET /api/portfolio')).toMatchObject({ realizedPnl: '0' });
  await trader.showPositions();
  const { you } = await trader.call('GET /api/leaderboard');
  expect(you?.profit).toBe('0');
});

test('nothing is taken back from one who sold out, and no figure of theirs is negative', async () => {
  const [creator, seller, holder] = await Promise.all([signUp(100), signUp(10), signUp(60)]);
  const market = await creator.createMarket({ liquidity: 100 });
  await seller.buy(market, { amount: 10 });
  await holder.buy(market, { amount: 40 });
  const { filledAmount } = await seller.sell(market, { all: true });

  await voided(market);

  expect(Number(filledAmount)).toBeGreaterThan(12);
  expect(await seller.cash()).toBe(fromDecimal(filledAmount));
  expect(await seller.call('GET /api/portfolio/bets')).toMatchObject([
    { amount: '10', payout: filledAmount },
  ]);
  expect(await holder.cash()).toBe(usd(60));
  expect(await creator.cash()).toBe(usd(110) - fromDecimal(filledAmount));
});

test('a claim that three accounts inflate shows to the operator and the holder, and stated payouts undo it', async () => {
  const operator = await hunch.operator();
  const [creator, second, third, trader] = await Promise.all([
    signUp(10),
    signUp(1_000),
    signUp(1_000),
    signUp(1_000),
  ]);
  const outcomes = [{ name: 'YES', probability: 0.1 }, { name: 'NO' }];
  const market = await creator.createMarket({ liquidity: 10, outcomes });
  const marketId = market.id;
  await third.buy(market, { ...resting('0.9'), position: 'no' });
  await second.buy(market, { shares: '1000' });
  await second.sell(market, resting('0.9'));
  await trader.buy(market, { shares: '1000' });
  const paid = usd(1_000) - (await trader.cash());
  hunch.advanceClock(2 * HOUR);

  const seen = await operator.call('GET /api/operator/markets/:marketId/refunds', { marketId });
  expect(Number(seen.traders.refund)).toBeLessThan(0.6 * Number(seen.traders.claim));
  expect(seen.creator.refund).toBe('0');
  expect(seen.profitTaken.largest).toMatchObject([{ handle: second.user.handle }]);
  expect(Number(seen.profitTaken.total)).toBeGreaterThan(700);

  await hunch.resolve(market, { void: true });
  const { own } = await trader.call('GET /api/markets/:marketId/refund', { marketId });
  expect(seen.largestClaims).toContainEqual({ handle: trader.user.handle, ...own });
  expect(fromDecimal(own!.claim)).toBe(paid);
  await expectNotices(trader, 'proposal', [
    { body: expect.stringMatching(/get back .* of your claim of/) },
  ]);

  const pricesAt = (at: string) =>
    operator.call('GET /api/operator/markets/:marketId/prices', { marketId, at });
  expect((await pricesAt(market.createdAt)).prices).toEqual(['0.1', '0.9']);
  expect((await refusal(pricesAt(hunch.timeIn(HOUR)))).status).toBe(400);
  await hunch.resolve(market, { payouts: (await pricesAt(hunch.timeIn(-HOUR))).prices });
  await resultOf(hunch, market).after(HOUR);
  expect(await trader.cash()).toBeGreaterThanOrEqual(usd(1_000));
  expect(await cashOf(creator, second, third)).toBeLessThanOrEqual(usd(2_010));
});

test('a refund goes on from where it was after a restart, with the audit clean throughout', async () => {
  const own = await ownHunch();
  const [operator, ann] = [await own.operator(), await own.signUp({ cash: usd(100) })];
  const market = await own.openMarket({ liquidity: 100 });
  const marketId = market.id;
  const accounts = Array.from({ length: 520 }, (_, index) => `holder-${index}`);
  const amount = usd(1);
  const bank = `cash:${operator.user.id}` as const;
  await own.deps.ledger.submit({
    kind: 'test_stakes',
    idempotency: { key: randomUUID(), request: {} },
    needs: { balances: [bank] },
    decide(draft) {
      const line = { type: 'deposit', amount, status: 'completed' } as const;
      for (const accountId of accounts) {
        draft.post([{ from: bank, to: `cash:${accountId}`, amount }]);
        draft.addTransaction({ ...line, accountId, cashChange: amount });
        draft.addTransaction({ ...line, accountId: operator.user.id, cashChange: -amount });
      }
      return null;
    },
  });
  const order = {
    id: 'bet',
    marketId,
    outcome: 'YES',
    side: 'buy',
    position: 'yes',
    amount,
  } as const;
  await Promise.all(accounts.map((id) => own.deps.ledger.submit(placeOrder(id, order))));
  await ann.buy(market, { amount: 30, position: 'no' });

  await own.running!.stopJobs();
  const ruling = { kind: 'void' as const, payouts: [0n, 0n], evidence: 'No gauge.' };
  await own.deps.ledger.submit(decideResult(marketId, instantJudge(operator.user.id), ruling));
  await tended(own, marketId);
  const halfPaid = await requireMarket(own.deps.db, marketId);
  expect(halfPaid.collateral).toBe(usd(100 + 520 - 250 + 30));
  expect(await own.audit()).toEqual([]);
  expect(await ann.call('GET /api/portfolio')).toMatchObject({ positionsValue: '30' });

  await own.restart();
  await expect.poll(async () => (await requireMarket(own.deps.db, marketId)).paidOut).toBe(true);
  expect([await ann.cash(), await operator.cash()]).toEqual([usd(100), usd(1_000_000 - 520)]);
  expect(await own.audit()).toEqual([]);
});

test('with no wait, the answer to a void comes after its first refunds', async () => {
  const own = await ownHunch();
  const [market, ann] = await Promise.all([own.openMarket(), own.signUp({ cash: usd(10) })]);
  await ann.buy(market, { amount: 5 });
  await ann.buy(market, { shares: 10, limitPrice: '0.2', timeInForce: 'gtc' });
  await own.running!.stopJobs();

  await own.resolve(market, { void: true });

  expect(await ann.cash()).toBe(usd(10));
});

test('a refund leaves fees where they went, and returns a provision whole', async () => {
  const operator = await hunch.operator();
  const setRate = (rate: string) =>
    operator.call('PUT /api/operator/fees', { rate, reason: 'Costs.' });
  const [creator, provider, trader] = await Promise.all([signUp(100), signUp(50), signUp(60)]);
  await setRate('0.07');
  const market = await creator.createMarket({ liquidity: 100 });
  await setRate('0');
  const provision = { marketId: market.id, id: 'in', amount: '50', prices: ['0.5', '0.5'] };
  await provider.call('POST /api/markets/:marketId/liquidity', provision);
  const orders = [
    await trader.buy(market, { amount: 60 }),
    await trader.sell(market, { shares: 20 }),
  ];
  const fees = sum(orders.map(({ fee }) => fromDecimal(fee)));

  await voided(market);

  expect(fees).toBeGreaterThan(usd(1));
  expect(await trader.cash()).toBe(usd(60) - fees);
  const poolsFees = (await cashOf(creator, provider)) - usd(150);
  expect(Number(poolsFees)).toBeCloseTo(Number(fees / 2n), -1);
  expect(Number((await provider.cash()) - usd(50))).toBeCloseTo(Number(poolsFees / 3n), -1);
});
