import { expect, test } from 'vitest';
import type { Input } from '../../shared/client/http.ts';
import type { FillView } from '../../shared/views.ts';
import { refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { Listener } from '../../testing/listener.ts';

const hunch = useHunch();

async function everyPage(trader: Trader, input: Input<'GET /api/fills'>): Promise<FillView[]> {
  const { items, nextCursor: cursor } = await trader.page('GET /api/fills', { ...input, limit: 2 });
  return cursor ? [...items, ...(await everyPage(trader, { ...input, cursor }))] : items;
}

test("fills are the socket's own, page both ways, and resume after any one", async () => {
  const market = await hunch.openMarket();
  const [ann, ben] = [await hunch.signUp({ cash: usd(50) }), await hunch.signUp({ cash: usd(50) })];
  const reader = await ann.withKey('read');
  const socket = await Listener.connect(reader);

  await ann.buy(market, { id: 'made', shares: '20', limitPrice: '0.5' });
  await ben.buy(market, { position: 'no', shares: '5' });
  await ben.buy(market, { position: 'no', shares: '5' });
  await ann.sell(market, { id: 'sold', shares: '2' });
  await ann.buy(market, { id: 'merged', position: 'no', shares: '1' });
  await ann.buy(market, { id: 'taken', amount: '1' });
  await socket.heard('fill', 5);

  const heard = socket.all('fill').map(({ type, ...fill }) => fill);
  expect(heard.map(({ orderId }) => orderId)).toEqual(['made', 'made', 'sold', 'merged', 'taken']);
  expect(await everyPage(reader, {})).toEqual(heard.toReversed());
  expect(await everyPage(reader, { after: '0' })).toEqual(heard);
  for (const [index, { id }] of heard.entries()) {
    expect(await everyPage(reader, { after: id })).toEqual(heard.slice(index + 1));
  }
});

test("an order's id in place of a fill's is refused, rather than skipping fills", async () => {
  const ann = await hunch.signUp();
  const { explanation } = await refusal(ann.call('GET /api/fills', { after: 'bid-1' }));
  expect(explanation).toBe("after must be a fill's id, or 0 for the beginning");
});

test('fills can be asked for in one market', async () => {
  const [first, second] = [await hunch.openMarket(), await hunch.openMarket()];
  const ann = await hunch.signUp({ cash: usd(50) });
  await ann.buy(first, { id: 'first', amount: '1' });
  await ann.buy(second, { id: 'second', amount: '1' });

  expect(await everyPage(ann, { marketId: first.id })).toMatchObject([{ orderId: 'first' }]);
});
