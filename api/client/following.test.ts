import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { BadNetwork } from '../testing/bad-network.ts';
import { refusal, usd, useHunch } from '../testing/hunch.ts';
import { serversBook, testClient, tradeKey } from '../testing/program.ts';
import type { HunchOptions, ServerMessage } from './index.ts';

const hunch = useHunch({ heartbeatMs: 50 });

async function scene(options: Partial<HunchOptions> = {}) {
  const market = await hunch.openMarket({ outcomes: ['A', 'B', 'C'].map((name) => ({ name })) });
  const ann = await hunch.signUp({ cash: usd(100) });
  const network = await BadNetwork.to(hunch);
  const gaps: string[] = [];
  const messages: ServerMessage[] = [];
  const client = testClient({
    url: network.url,
    key: await tradeKey(ann),
    onGap: (marketId) => gaps.push(marketId),
    onMessage: (message) => messages.push(message),
    ...options,
  });
  const book = await client.followBook(market.id);
  const fills = await client.followFills();

  async function trade() {
    await ann.buy(market, { shares: '10', limitPrice: '0.1' });
    await ann.buy(market, { outcome: 'B', amount: '1' });
  }
  async function expectCaughtUp() {
    await expect.poll(() => book).toEqual(await serversBook(ann, market));
    await expect.poll(() => fills.list).toEqual(await ann.call('GET /api/fills', { after: '0' }));
  }
  return { market, ann, network, client, book, fills, gaps, messages, trade, expectCaughtUp };
}

test('a skipped number brings a new snapshot, with no heartbeat needed', async () => {
  const { market, network, gaps, trade, expectCaughtUp } = await scene();
  await trade();
  await expectCaughtUp();

  let updates = 0;
  network.drops = ({ type }) => type === 'heartbeat' || (type === 'book_update' && ++updates === 1);
  await trade();

  await expectCaughtUp();
  expect([gaps, network.handshakes]).toEqual([[market.id], 1]);
});

test('heartbeats show up a socket that is open and delivers nothing else (R1)', async () => {
  const { market, network, book, fills, gaps, trade, expectCaughtUp } = await scene();
  network.drops = ({ type }) => type !== 'heartbeat';
  await trade();
  await hunch.resolve(market, { outcome: 'B' });

  await expect.poll(() => [book.isCurrent, fills.list.length]).toEqual([false, 1]);
  expect(gaps).toEqual([market.id]);
  network.heal();
  await expect.poll(() => book.outcomes[0]!.bids).toEqual([]);
  await expectCaughtUp();
});

test('a socket with no heartbeats is replaced, and what it missed is read', async () => {
  const { network, book, trade, expectCaughtUp } = await scene({ silenceMs: 400 });
  network.drops = () => true;
  await trade();
  await expect.poll(() => book.isCurrent).toBe(false);

  network.heal();
  await expectCaughtUp();
  expect(network.handshakes).toBeGreaterThan(1);
});

test('closed while it waits to reconnect, it stays closed until asked (R2)', async () => {
  const { market, network, client, messages, trade } = await scene({ reconnectMs: 100 });
  network.refusesSockets = true;
  network.cutSockets();
  await expect.poll(() => network.handshakes, { interval: 5 }).toBeGreaterThan(1);
  client.close();
  network.heal();
  await sleep(400);
  expect(network.openSockets).toBe(0);

  await client.followBook(market.id);
  await trade();
  const heard = (wanted: string) => messages.filter(({ type }) => type === wanted).length;
  await expect.poll(() => heard('book_update')).toBe(2);
  expect([network.openSockets, heard('trade')]).toEqual([1, 1]);
});

test('a later run takes up after the last fill seen, from now, or from the beginning', async () => {
  const { client, fills, trade, expectCaughtUp } = await scene();
  for (let trades = 0; trades < 3; trades++) await trade();
  await expectCaughtUp();
  const [first, ...later] = fills.list;

  const told: unknown[] = [];
  const resumed = await client.followFills({ after: first!.id, onFill: (fill) => told.push(fill) });
  expect([resumed.list, told]).toEqual([later, later]);
  expect((await client.followFills({ after: '0' })).list).toEqual(fills.list);
  expect(await client.followFills()).toMatchObject({ list: [], lastId: fills.lastId });
});

test('when its key is revoked, the book stops being current and the program is told', async () => {
  const errors: unknown[] = [];
  const { ann, book } = await scene({ url: hunch.url, onError: (error) => errors.push(error) });
  const [key] = await ann.call('GET /api/keys');
  await ann.call('DELETE /api/keys/:id', { id: key!.id });

  await expect
    .poll(() => errors.map(String))
    .toContain('Error: Hunch refused the API key, with status 401');
  expect(book.isCurrent).toBe(false);
});

test('an unknown market, a wrong key and a closed client each give their reason', async () => {
  const visitor = testClient({ url: `${hunch.url}/` });
  const stranger = testClient({ url: hunch.url, key: 'hunch_wrong', onError: () => undefined });

  await expect(visitor.followBook('nowhere')).rejects.toThrow('Market not found');
  expect((await refusal(stranger.followFills())).code).toBe('unauthorized');
  await expect(stranger.followBook('any')).rejects.toThrow('Hunch refused the API key');

  const waiting = visitor.followBook('any');
  visitor.close();
  await expect(waiting).rejects.toThrow('any is no longer followed');
});
