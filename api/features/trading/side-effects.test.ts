import { expect, test } from 'vitest';
import type { Input } from '../../shared/client/http.ts';
import { fromDecimal } from '../../shared/money.ts';
import { usd, useHunch } from '../../testing/hunch.ts';

const hunch = useHunch();

type Terms = Partial<Input<'GET /api/markets/:marketId/quote'>>;

/** Ann holds 100 Yes on the first outcome. */
async function scene(names = ['Yes', 'No']) {
  const market = await hunch.openMarket({ outcomes: names.map((name) => ({ name })) });
  const ann = await hunch.signUp({ cash: usd(500) });
  await ann.buy(market, { shares: 100 });
  /** Places it, and holds the quote and the order to what happened to the account. */
  async function place(given: Terms) {
    const terms = { marketId: market.id, outcome: names[0]!, side: 'buy', ...given } as const;
    const open = async () => (await ann.call('GET /api/orders', { status: 'open' })).length;
    const [before, openBefore] = [await ann.funds(), await open()];
    const quote = await ann.call('GET /api/markets/:marketId/quote', terms);
    const order = await ann.call('POST /api/orders', { id: crypto.randomUUID(), ...terms });
    const after = await ann.funds();
    const paid = fromDecimal(order.filledAmount) * (terms.side === 'buy' ? 1n : -1n);
    expect(after.cash + after.reserved - before.cash - before.reserved + paid).toBe(
      fromDecimal(order.redeemed ?? '0'),
    );
    expect(openBefore + Number(order.status === 'open') - (await open())).toBe(
      order.cancelledOrders ?? 0,
    );
    expect([quote.redeemed, quote.cancelledOrders]).toEqual([
      order.redeemed,
      order.cancelledOrders,
    ]);
    expect(await ann.call('GET /api/orders/:id', { id: order.id })).toEqual(order);
    return quote;
  }
  return { place };
}

test.for([
  ['Yes', 'No'],
  ['A', 'B', 'C'],
])('buying the other side says how many pairs become cash: %s', async (names) => {
  const { place } = await scene(names);
  expect(await place({ shares: 10 })).not.toHaveProperty('redeemed');
  expect(await place({ position: 'no', shares: 30 })).toMatchObject({ redeemed: '30' });
  await place({ side: 'sell', shares: 20, limitPrice: '0.9' });
  expect(await place({ position: 'no', shares: 5, limitPrice: '0.05' })).toMatchObject({
    redeemedLater: '5',
  });
  // The 20 that the sale holds make no pairs.
  expect(await place({ position: 'no', shares: 100 })).toMatchObject({ redeemed: '60' });
});

test("an order says how many of the account's own it cancels, and what their shares redeem", async () => {
  const { place } = await scene();
  await place({ side: 'sell', shares: 100, limitPrice: '0.53' });
  await place({ position: 'no', shares: 10 });
  expect(await place({ shares: 200 })).toMatchObject({ cancelledOrders: 1, redeemed: '10' });
  await place({ side: 'sell', shares: 10, limitPrice: '0.9' });
  expect(await place({ side: 'sell', all: true })).toMatchObject({ cancelledOrders: 1 });
});
