import { expect, test } from 'vitest';
import { MAX_MESSAGE_BYTES } from '../../http/sockets.ts';
import type { ServerMessage } from '../../shared/live.ts';
import { ownHunch, usd, useHunch } from '../../testing/hunch.ts';
import { Listener } from '../../testing/listener.ts';

const hunch = useHunch({ heartbeatMs: 250 });

const numbers = (messages: ServerMessage[]) =>
  messages.flatMap((m) => (m.type === 'trade' || m.type === 'book_update' ? m.seq : []));

test('every client hears the last odds and then the resolution, with no subscription', async () => {
  const [market, house] = [await hunch.openMarket(), await hunch.operator()];
  const listener = await Listener.connect(hunch.visitor);

  await Promise.all(Array.from({ length: 20 }, () => house.buy(market, { amount: 5 })));
  const { outcomes, seq } = await hunch.resolve(market, { outcome: 'YES' });

  await listener.heard('market_resolved');
  expect(listener.messages.filter(({ type }) => type !== 'heartbeat').slice(-2)).toEqual([
    {
      type: 'odds_update',
      marketId: market.id,
      seq,
      volume: '100',
      outcomes: outcomes.map(({ id, probability }) => ({ id, probability })),
    },
    { type: 'market_resolved', marketId: market.id, seq },
  ]);
  expect(numbers(listener.messages)).toEqual([]);
});

test('a subscriber who joins during trading keeps a true book, with no gap in the numbers', async () => {
  const [market, other] = [await hunch.openMarket({ liquidity: 50 }), await hunch.openMarket()];
  const [maker, taker] = [await hunch.operator(), await hunch.signUp({ cash: usd(500) })];
  const listener = await Listener.connect(hunch.visitor);

  for (let round = 0; round < 12; round += 1) {
    if (round === 4) listener.send({ type: 'subscribe', markets: [market.id] });
    await Promise.all([
      maker.buy(market, { position: 'no', shares: 9, limitPrice: (480 - 15 * round) / 1000 }),
      maker.buy(market, { shares: 5, limitPrice: (300 + round) / 1000 }),
      taker.buy(market, { amount: 3 }),
      taker.buy(other, { amount: 1 }),
    ]);
  }

  const book = await taker.call('GET /api/markets/:marketId/book', { marketId: market.id });
  await expect.poll(() => numbers(listener.messages).at(-1)).toBe(book.seq);
  const snapshot = await listener.heard('book_snapshot');
  const expected = Array.from({ length: book.seq - snapshot.seq }, (_, i) => snapshot.seq + i + 1);
  expect(numbers(listener.messages)).toEqual(expected);

  for (const side of ['bid', 'ask'] as const) {
    const changes = listener.all('book_update').flatMap((update) => update.changes);
    const own = changes.filter((c) => c.side === side && c.outcomeId === book.outcomeId);
    const levels = new Map(
      [...snapshot.books[0]![`${side}s`], ...own].map((l) => [l.price, l.shares]),
    );
    const kept = [...levels].filter(([, shares]) => shares !== '0');
    expect(new Map(kept)).toEqual(new Map(book[`${side}s`].map((l) => [l.price, l.shares])));
  }
  await expect.poll(() => listener.all('heartbeat').at(-1)?.seq).toEqual({ [market.id]: book.seq });
});

test('traders hear of their own orders, fills and balance, and of nobody else’s', async () => {
  const market = await hunch.openMarket();
  const [maker, bystander] = [await hunch.signUp({ cash: usd(10) }), await hunch.signUp()];
  const [own, other] = [await Listener.connect(maker), await Listener.connect(bystander)];

  await maker.buy(market, { id: 'offer', position: 'no', shares: 10, limitPrice: 0.49 });
  await (await hunch.operator()).buy(market, { amount: 100 });

  const [line] = await maker.call('GET /api/portfolio/transactions');
  expect(await own.heard('order', 2)).toMatchObject({ id: 'offer', status: 'filled' });
  expect(own.all('fill')).toMatchObject([
    { id: line!.id, orderId: 'offer', position: 'no', shares: '10', price: '0.49' },
  ]);
  await expect.poll(() => own.all('balance').at(-1)).toMatchObject({ cash: '5.1', reserved: '0' });
  await other.heard('odds_update');
  expect([...other.all('order'), ...other.all('fill'), ...other.all('balance')]).toEqual([]);
});

test('a socket hears nothing private once its session has ended', async () => {
  const market = await hunch.openMarket();
  const trader = await hunch.signUp({ cash: usd(10) });
  await trader.buy(market, { position: 'no', shares: 10, limitPrice: 0.49 });
  const listener = await Listener.connect(trader);

  await trader.call('POST /api/auth/logout');
  await (await hunch.operator()).buy(market, { amount: 100 });

  await expect.poll(() => listener.closeCode).toBe(4001);
  expect(listener.all('fill')).toEqual([]);
});

test('numbers go on across a restart, and another process’s trades are heard', async () => {
  const first = await ownHunch();
  const [market, house] = [await first.openMarket(), await first.operator()];
  await house.buy(market, { amount: 1 });
  await first.restart();
  const second = await first.sibling();
  const listener = await Listener.connect(first.visitor);
  listener.send({ type: 'subscribe', markets: [market.id] });
  expect((await listener.heard('book_snapshot')).seq).toBe(2);

  await house.via(second).buy(market, { amount: 1 });

  await listener.heard('odds_update');
  expect(numbers(listener.messages)).toEqual([3, 4]);
});

test('a bad message gets an error and the socket goes on working', async () => {
  const market = await hunch.openMarket();
  const listener = await Listener.connect(hunch.visitor);

  listener.socket.send('{');
  listener.send({ type: 'subscribe', markets: [{ $ne: '' }] });
  listener.send({ type: 'subscribe', markets: ['unknown', market.id] });

  await Promise.all([listener.heard('book_snapshot'), listener.heard('error', 3)]);
  expect(listener.all('error').map(({ code }) => code)).toEqual([
    'invalid',
    'invalid',
    'not_found',
  ]);
  listener.socket.send('x'.repeat(MAX_MESSAGE_BYTES + 1));
  await expect.poll(() => listener.closeCode).toBe(1009);
});

test("another site's page cannot open a socket", async () => {
  const connecting = Listener.connect(hunch.visitor, { Origin: 'https://elsewhere.example' });
  await expect(connecting).rejects.toThrow('403');
});

test('in a crowd that is told by sections, everyone hears the last odds of every market', async () => {
  const [first, second] = [await hunch.openMarket(), await hunch.openMarket()];
  const house = await hunch.operator();
  const crowd = await Promise.all(
    Array.from({ length: 120 }, () => Listener.connect(hunch.visitor)),
  );

  for (const market of [first, second, first, first]) await house.buy(market, { amount: 1 });

  const volumesOf = (listener: Listener) =>
    Object.fromEntries(
      listener.all('odds_update').map(({ marketId, volume }) => [marketId, volume]),
    );
  await expect
    .poll(() => crowd.map(volumesOf))
    .toEqual(crowd.map(() => ({ [first.id]: '3', [second.id]: '1' })));
});
