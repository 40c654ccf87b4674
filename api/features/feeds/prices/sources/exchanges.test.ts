import { beforeEach, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../../shared/time.ts';
import { usePriceSources, type StandInExchange } from '../../../../testing/price-sources.ts';
import { healthOf, lookAt } from '../poll.ts';
import { exchanges } from './exchanges.ts';
import { simulatedSources } from './simulated.ts';

const sources = usePriceSources();
const NOON = Date.UTC(2027, 0, 5, 12);
const { signal } = new AbortController();
beforeEach(() => sources.reset());

function setBoth(fields: Partial<StandInExchange>): void {
  for (const exchange of [sources.coinbase, sources.kraken]) Object.assign(exchange, fields);
}

function looks(now: number, times = [NOON], coin: 'BTC' | 'SOL' = 'BTC') {
  sources.now = () => now;
  const urls = { coinbase: sources.env.HUNCH_COINBASE_URL, kraken: sources.env.HUNCH_KRAKEN_URL };
  const both = exchanges(urls, { publicUrl: undefined, port: 0 });
  return both.map((source) => lookAt(source, coin, times, now, signal));
}

const atNoon = async (now: number) =>
  (await Promise.all(looks(now))).map(({ readings }) => readings.get(NOON));

/** 100 in the minute of noon, and a dollar more in each after it. */
const rising = (minute: number) => 100 + (minute - NOON) / MINUTE;
const twice = (value: unknown) => [value, value];

test("a minute's close is read only once that source has gone on to a later minute", async () => {
  setBoth({ closeAt: rising });
  expect(await atNoon(NOON + 59_000)).toEqual(twice(undefined));
  expect(await atNoon(NOON + 61_000)).toEqual(twice({ price: 100, minute: NOON }));

  setBoth({ lagMs: 9.5 * MINUTE });
  expect(await atNoon(NOON + 10 * MINUTE)).toEqual(twice(undefined));
});

test('a minute with no trade gives way to the next that has one, and never to one before', async () => {
  const quietFor = (minutes: number) => (minute: number) =>
    minute >= NOON && minute < NOON + minutes * MINUTE ? null : rising(minute);

  setBoth({ closeAt: quietFor(4) });
  expect(await atNoon(NOON + 4.5 * MINUTE)).toEqual(twice(undefined));
  expect(await atNoon(NOON + 6 * MINUTE)).toEqual(twice({ price: 104, minute: NOON + 4 * MINUTE }));
  setBoth({ closeAt: quietFor(5) });
  expect(await atNoon(NOON + 6 * MINUTE)).toEqual(
    twice({ missing: 'it had no trade for 5 minutes' }),
  );
});

test('after 12 hours Kraken has no price, and its oldest minute does not stand in', async () => {
  setBoth({ closeAt: rising });
  const noon = { price: 100, minute: NOON };
  expect(await atNoon(NOON + 12 * HOUR - MINUTE)).toEqual(twice(noon));
  expect(await atNoon(NOON + 12 * HOUR)).toEqual([
    noon,
    { missing: expect.stringContaining('history') },
  ]);
});

test('times that are days apart are read in one look, within what Coinbase gives at once', async () => {
  const times = [0, 1, 5, 48].map((hours) => NOON + hours * HOUR);
  const [coinbase] = await Promise.all(looks(NOON + 48 * HOUR + 2 * MINUTE, times));
  expect(times.map((time) => coinbase!.readings.get(time))).toEqual(
    times.map((minute) => ({ price: 100, minute })),
  );
  expect([sources.coinbase.requests, sources.kraken.requests]).toEqual([3, 1]);
});

test("a source that lags, or that shows this machine's clock to be slow, does not work", async () => {
  const states = async () =>
    (await Promise.all(looks(NOON))).map((look) => healthOf(look, NOON).state);
  expect(await states()).toEqual(['ok', 'ok']);
  setBoth({ lagMs: 7 * MINUTE });
  expect(await states()).toEqual(['lagging', 'lagging']);
  setBoth({ lagMs: -2 * MINUTE });
  expect((await states())[1]).toBe('broken');
});

test.each([
  ['<html>', 'not JSON'],
  ['{"message":"Slow down"}', 'not a list of one-minute candles'],
  [`[[${NOON / 1000},100,102,101,0,1]]`, 'not a list of one-minute candles'],
  // In Kraken's order of columns.
  [`[[${NOON / 1000},101,102,99,100,1]]`, 'not a list of one-minute candles'],
  [`[${'0,'.repeat(2 ** 20)}0]`, 'larger than 1 MB'],
])('bad reply %# gives no price, and says why', async (body, why) => {
  setBoth({ fault: (response) => response.end(body) });
  await Promise.all(looks(NOON).map((look) => expect(look).rejects.toThrow(why)));
});

test('an unknown pair is refused by each in its own way', async () => {
  const [coinbase, kraken] = await Promise.allSettled(looks(NOON, [], 'SOL'));
  expect(coinbase).toMatchObject({ reason: { message: 'It answered with HTTP status 404.' } });
  expect(kraken).toMatchObject({ reason: { message: 'It answered "EQuery:Unknown asset pair".' } });
});

test('simulated prices are the same whenever they are read, and differ by site', async () => {
  const read = async (secret: string, now: number) =>
    (await lookAt(simulatedSources(secret)[0]!, 'BTC', [NOON], now, signal)).readings.get(NOON);
  const first = await read('ours', NOON + 2 * MINUTE);
  expect(first).toEqual({ price: expect.any(Number), minute: NOON });
  expect(await read('ours', NOON + 30 * HOUR)).toEqual(first);
  expect(await read('theirs', NOON + 2 * MINUTE)).not.toEqual(first);
});
