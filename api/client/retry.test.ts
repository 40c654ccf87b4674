import { expect, test } from 'vitest';
import { BadNetwork } from '../testing/bad-network.ts';
import { refusal, usd, useHunch } from '../testing/hunch.ts';
import { testClient, tradeKey } from '../testing/program.ts';
import { HunchClient, NoAnswerError, type HunchOptions } from './index.ts';

const hunch = useHunch();
const PLACE = 'POST /api/orders';

async function scene(options: Partial<HunchOptions> = {}) {
  const ann = await hunch.signUp({ cash: usd(10) });
  const network = await BadNetwork.to(hunch);
  const client = testClient({ url: network.url, key: await tradeKey(ann), ...options });
  const marketId = (await hunch.openMarket()).id;
  const order = { id: 'one', marketId, outcome: 'yes', side: 'buy', amount: '2' } as const;
  const turnAway = (status: number, headers = {}) =>
    void network.intercept(PLACE, (response) => response.writeHead(status, headers).end());
  return { ann, network, client, order, turnAway };
}

test('an order whose answer is lost, cut short or refused by a proxy trades once', async () => {
  const { ann, network, client, order, turnAway } = await scene();
  void network.loseAnswer(PLACE);
  void network.intercept(PLACE, (response, pass) =>
    pass((answer) => {
      answer.resume();
      response.writeHead(200, answer.headers).write('{"id":', () => response.destroy());
    }),
  );
  turnAway(502);

  expect(await client.call(PLACE, order)).toMatchObject({ id: 'one', filledAmount: '2' });
  expect(network.requests).toHaveLength(4);
  expect(await ann.cash()).toBe(usd(8));
});

test('it waits for as long as Retry-After asks, unless that is past its patience', async () => {
  const { network, client, order, turnAway } = await scene();
  turnAway(429, { 'Retry-After': '1' });
  await client.call(PLACE, order);
  const [refused, repeated] = network.requests;
  expect(repeated!.at - refused!.at).toBeGreaterThanOrEqual(1_000);

  turnAway(503, { 'Retry-After': '3600' });
  const error = await refusal(client.call(PLACE, order));
  expect([error.status, error.retryAfterSeconds]).toEqual([503, 3600]);
});

test('a refusal is given back at once, and an answer with no body as null', async () => {
  const { network, client, order, turnAway } = await scene();
  const { code } = await refusal(client.call(PLACE, { ...order, amount: '11' }));
  expect([code, network.requests.length]).toEqual(['insufficient_cash', 1]);
  turnAway(204);
  expect(await client.call(PLACE, order)).toBeNull();
});

test('a call that hangs ends in NoAnswerError, or sooner by its signal', async () => {
  const { network, client, order } = await scene();
  const hasty = testClient({ url: network.url, timeoutMs: 200, retryForMs: 0 });
  void network.intercept('GET /api/site', () => undefined);
  await expect(hasty.call('GET /api/site')).rejects.toThrow(NoAnswerError);

  const stop = new AbortController();
  void network.intercept(PLACE, () => stop.abort(new Error('Enough')));
  await expect(client.call(PLACE, order, { signal: stop.signal })).rejects.toThrow('Enough');
});

test('a wrong address or key is named at once, and not retried as an outage', () => {
  expect(() => new HunchClient({ url: 'localhost:8080' })).toThrow(/^url must be like/);
  expect(() => new HunchClient({ url: hunch.url, key: ' ' })).toThrow(/^key is empty/);
});
