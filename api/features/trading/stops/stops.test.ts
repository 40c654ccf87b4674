import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import type { Input } from '../../../shared/client/http.ts';
import { MAX_OPEN_STOPS } from '../../../shared/markets/stops.ts';
import { HOUR } from '../../../shared/time.ts';
import type { MarketView, StopView } from '../../../shared/views.ts';
import { refusal, usd, useHunch, type Trader } from '../../../testing/hunch.ts';
import { expectNotices, noticesOf } from '../../../testing/inbox.ts';
import { Listener } from '../../../testing/listener.ts';
import type { MarketFields } from '../../../testing/trader.ts';
import { fireStop } from './firing.ts';
import { stopRowId, stops } from './tables.ts';
import { STOPS_JOB } from './watcher.ts';

/** Far longer than a test takes, so that only moving the clock ends a wait. */
const HOLD_MS = HOUR;
const env = { HUNCH_STOP_HOLD_SECONDS: String(HOLD_MS / 1000) };
const hunch = useHunch({ env });

let whale: Trader;
let sentinel: { owner: Trader; market: MarketView };

type Terms = Partial<Input<'POST /api/stops'>>;

function setStop(by: Trader, market: MarketView, terms: Terms = {}): Promise<StopView> {
  const stop = { id: randomUUID(), marketId: market.id, outcome: market.outcomes[0]!.id };
  return by.call('POST /api/stops', { ...stop, kind: 'stop_loss', triggerPrice: '0.45', ...terms });
}

const look = (by: Trader, { id }: StopView) => by.call('GET /api/stops/:id', { id });

function expectStop(by: Trader, stop: StopView, expected: Partial<StopView>): Promise<void> {
  function wakeAndLook() {
    hunch.deps.wake(STOPS_JOB);
    return look(by, stop);
  }
  return expect.poll(wakeAndLook, { interval: 20 }).toMatchObject(expected);
}

/** Waits for a whole look that began after now: the second of two stops ends only after one. */
async function watcherHasLooked(): Promise<void> {
  const { owner, market } = sentinel;
  for (let turn = 0; turn < 2; turn += 1) {
    await owner.buy(market, { shares: 1 });
    const stop = await setStop(owner, market, { triggerPrice: '0.01' });
    await owner.sell(market, { all: true });
    await expectStop(owner, stop, { cancelReason: 'position_closed' });
  }
}

/** Ann holds 20 Yes, at a little over 50¢. */
async function scene(fields?: MarketFields) {
  const [market, ann] = await Promise.all([
    hunch.openMarket(fields),
    hunch.signUp({ cash: usd(200) }),
  ]);
  await ann.buy(market, { shares: 20 });
  /** Trades the first outcome to a price. */
  async function moveTo(price: number) {
    const { outcomes } = await whale.call('GET /api/markets/:marketId', { marketId: market.id });
    const isUp = price > Number(outcomes[0]!.probability);
    const limitPrice = (isUp ? price : 1 - price).toFixed(3);
    const position = isUp ? 'yes' : 'no';
    await whale.buy(market, { amount: 5_000, position, limitPrice, timeInForce: 'ioc' });
  }
  const held = async () =>
    (await ann.call('GET /api/portfolio/bets', { status: 'active' }))[0]?.shares;
  return { market, ann, moveTo, held };
}

beforeAll(async () => {
  const [market, owner] = await Promise.all([hunch.openMarket(), hunch.signUp({ cash: usd(10) })]);
  sentinel = { market, owner };
  whale = await hunch.signUp({ cash: usd(100_000) });
});

test('a stop waits out a break, and sells once however many processes watch', async () => {
  const [{ market, ann, moveTo, held }, other] = await Promise.all([
    scene(),
    hunch.sibling({ env }),
  ]);
  const listener = await Listener.connect(ann);
  const stop = await setStop(await ann.via(other).withKey('trade'), market);
  expect(stop).toMatchObject({ status: 'open', shares: '20', worstPrice: '0.426' });

  await moveTo(0.445);
  hunch.advanceClock(0.7 * HOLD_MS);
  await moveTo(0.46);
  await moveTo(0.445);
  hunch.advanceClock(0.7 * HOLD_MS);
  other.deps.wake(STOPS_JOB);
  await watcherHasLooked();
  expect(await held()).toBe('20');

  hunch.advanceClock(0.3 * HOLD_MS);
  other.deps.wake(STOPS_JOB);
  await expectStop(ann, stop, { status: 'fired', filledShares: '20' });
  const sales = (await ann.call('GET /api/orders', {})).filter(({ side }) => side === 'sell');
  expect(sales).toMatchObject([{ id: (await look(ann, stop)).orderId, status: 'filled' }]);
  const body = 'Sold 20.00 Yes at 44.3¢ for $8.87.';
  await expectNotices(ann, 'stop', [
    { title: 'Stop-loss sold', body, path: `/market/${market.id}` },
  ]);
  expect(await listener.heard('stop', 2)).toMatchObject({ id: stop.id, status: 'fired' });
  expect(await ann.call('DELETE /api/stops/:id', { id: stop.id })).toMatchObject({
    status: 'fired',
  });
  expect(await noticesOf(ann, 'fill')).toEqual([]);
});

test('the command itself refuses evidence that later trades have outdated', async () => {
  const { market, ann, moveTo } = await scene();
  const { id } = await setStop(ann, market);
  const { db, ledger, now } = hunch.deps;
  const row = await stops.model(db).findById(stopRowId(ann.user.id, id)).orFail().lean();
  const fire = async (seenSeq: number, seenAt: number) =>
    (await ledger.submit(fireStop(row, { dueAt: now() - 1, seenAt, seenSeq }, 0))).status;

  expect(await fire(0, now())).toBe('open');
  await moveTo(0.445);
  const { seq } = await ann.call('GET /api/markets/:marketId', { marketId: market.id });
  expect(await fire(seq - 1, 0)).toBe('open');
  expect(await Promise.all([fire(seq, 0), fire(seq, 0)])).toEqual(['fired', 'fired']);
  expect(await ann.call('GET /api/orders', {})).toHaveLength(2);
});

test('neither downtime nor a halt counts as holding', async () => {
  const { market, ann, moveTo, held } = await scene();
  const stop = await setStop(ann, market);
  await moveTo(0.445);
  await hunch.stop();
  hunch.advanceClock(2 * HOLD_MS);
  await hunch.start();
  await watcherHasLooked();
  expect(await held()).toBe('20');

  const operator = await hunch.operator();
  const halt = { marketId: market.id, reason: 'A test.' };
  await operator.call('POST /api/operator/markets/:marketId/halt', halt);
  hunch.advanceClock(2 * HOLD_MS);
  await watcherHasLooked();
  hunch.advanceClock(0.7 * HOLD_MS);
  await operator.call('POST /api/operator/markets/:marketId/resume', halt);
  hunch.advanceClock(0.7 * HOLD_MS);
  await watcherHasLooked();
  expect(await held()).toBe('20');

  hunch.advanceClock(0.3 * HOLD_MS);
  await expectStop(ann, stop, { status: 'fired', filledShares: '20' });
});

test('a partial and an empty fill are told as they are, and free only the shares they sell', async () => {
  const [thin, gapped] = await Promise.all([scene({ liquidity: 100 }), scene()]);
  const resting = [];
  for (const { ann, market } of [thin, thin, gapped]) {
    resting.push(await ann.sell(market, { shares: 10, limitPrice: '0.9' }));
  }
  const [part, none] = await Promise.all(
    [thin, gapped].map(({ ann, market }) => setStop(ann, market, { worstPrice: '0.43' })),
  );
  await Promise.all([thin.moveTo(0.44), gapped.moveTo(0.3)]);
  hunch.advanceClock(HOLD_MS);

  await expectStop(thin.ann, part!, { status: 'fired', shares: '20' });
  await expectStop(gapped.ann, none!, { status: 'fired', filledShares: '0' });
  await expectNotices(thin.ann, 'stop', [
    {
      title: 'Stop-loss sold part',
      body: 'Sold 5.87 Yes at 43.5¢ for $2.55. Nobody would pay your worst price of 43¢ for the other 14.13, which you still hold. The stop has ended.',
    },
  ]);
  await expectNotices(gapped.ann, 'stop', [{ title: 'Stop-loss could not sell' }]);
  const open = [thin, gapped].map(({ ann }) => ann.call('GET /api/orders', { status: 'open' }));
  expect(await Promise.all(open)).toMatchObject([
    [{ id: resting[0]!.id }],
    [{ id: resting[2]!.id }],
  ]);
  expect(await gapped.held()).toBe('20');
});

test('by default a stop sells a large position whole, but not into a pool that is far too thin', async () => {
  const [usual, thin] = await Promise.all([scene(), scene({ liquidity: 10 })]);
  await Promise.all([usual, thin].map(({ ann, market }) => ann.buy(market, { shares: 150 })));
  await usual.ann.buy(usual.market, { shares: 181 });
  const stop = await setStop(usual.ann, usual.market);
  expect((await setStop(thin.ann, thin.market)).worstPrice).toBe('0.225');
  await usual.moveTo(0.435);
  hunch.advanceClock(HOLD_MS);
  await expectStop(usual.ann, stop, { status: 'fired', filledShares: '351' });
});

test('a take-profit on NO among three outcomes fires when a trade on another moves its price', async () => {
  const outcomes = [{ name: 'Lisbon' }, { name: 'Porto' }, { name: 'Faro' }];
  const { market, ann, moveTo } = await scene({ outcomes });
  const no = { outcome: 'Porto', position: 'no' } as const;
  await ann.buy(market, { ...no, shares: 30 });
  const stop = await setStop(ann, market, {
    ...no,
    kind: 'take_profit',
    triggerPrice: '0.75',
    shares: 12,
  });
  await moveTo(0.6);
  hunch.advanceClock(HOLD_MS);
  await expectStop(ann, stop, { status: 'fired', filledShares: '12', worstPrice: '0.727' });
  const body = expect.stringMatching(/^Sold 12\.00 No · Porto at 80/);
  await expectNotices(ann, 'stop', [{ title: 'Take-profit sold', body }]);
});

test('a stop shrinks to the least that was held, and ends with its position or its market', async () => {
  const { market, ann } = await scene();
  const stop = await setStop(ann, market);
  await ann.buy(market, { shares: 30 });
  await ann.sell(market, { shares: 35 });
  await ann.buy(market, { shares: 50 });
  // Buying the other side is a way to sell.
  await ann.buy(market, { shares: 10, position: 'no' });
  await watcherHasLooked();
  expect(await look(ann, stop)).toMatchObject({ status: 'open', shares: '15' });

  await ann.sell(market, { all: true });
  await ann.buy(market, { shares: 40, outcome: 'no' });
  await ann.buy(market, { shares: 50 });
  await expectStop(ann, stop, { status: 'cancelled', cancelReason: 'position_closed' });

  const last = await setStop(ann, market, { outcome: 'no', position: 'no' });
  expect(last).toMatchObject({ outcomeName: 'YES', position: 'yes', shares: '10' });
  await hunch.resolve(market, { outcome: 'yes' });
  await expectStop(ann, last, { status: 'cancelled', cancelReason: 'market_closed' });
  expect((await refusal(setStop(ann, market))).code).toBe('market_closed');
});

test('a stop is set once for its id, and what cannot be set says why', async () => {
  const { market, ann } = await scene();
  const why = (terms: Terms) => refusal(setStop(ann, market, terms));
  const [first, again] = await Promise.all([1, 2].map(() => setStop(ann, market, { id: 'a' })));
  expect(again).toEqual(first);
  expect((await why({ id: 'a', shares: 1 })).code).toBe('id_reused');
  expect((await refusal(look(whale, first!))).code).toBe('not_found');

  expect(await why({ triggerPrice: '0.6' })).toMatchObject({
    code: 'trigger_passed',
    explanation:
      'The price is already 50.3¢. A stop-loss goes below the price; to sell now, place a sale.',
  });
  expect((await why({ kind: 'take_profit' })).code).toBe('trigger_passed');
  expect((await why({ worstPrice: '0.46' })).explanation).toBe(
    'worstPrice cannot be above triggerPrice',
  );
  expect((await why({ shares: 21 })).explanation).toBe('You hold only 20 shares.');
  expect((await why({ outcome: 'no' })).code).toBe('insufficient_shares');
  expect((await refusal(setStop(await ann.withKey('read'), market))).status).toBe(403);

  const crowd = Array.from({ length: MAX_OPEN_STOPS }, () => setStop(ann, market));
  const refused = (await Promise.allSettled(crowd)).filter(({ status }) => status === 'rejected');
  expect(refused).toMatchObject([{ reason: { code: 'limit_reached' } }]);
  await ann.call('DELETE /api/stops/:id', { id: 'a' });
  expect(await ann.call('GET /api/stops', { status: 'cancelled' })).toMatchObject([
    { id: 'a', cancelReason: 'requested' },
  ]);
  expect((await setStop(ann, market, { triggerPrice: '0.01' })).worstPrice).toBe('0.001');
});
