import { beforeEach, expect, test } from 'vitest';
import manifest from '../../../../../package.json' with { type: 'json' };
import { useFeed } from '../../../../testing/scores-feed.ts';
import { pauseAfter } from '../poller.ts';
import { fetchScoreboard, type BoardRequest } from './fetch.ts';

const feed = useFeed();
beforeEach(() => void (feed.fault = undefined));

const ask = (fields: Partial<BoardRequest> = {}) =>
  fetchScoreboard({
    baseUrl: feed.env.HUNCH_SPORTS_FEED_URL,
    site: { publicUrl: undefined, port: 3000 },
    sport: 'College Football',
    stopping: new AbortController().signal,
    ...fields,
  });

test('a request names one day, the top division and a limit that ESPN honours', async () => {
  await ask({ day: '2031-09-06' });

  expect(feed.requests.at(-1)).toMatchObject({
    pathname: '/football/college-football/scoreboard',
    search: '?dates=20310906&groups=80&limit=500',
  });
});

test.each([
  ['https://hunch.example', 'https://hunch.example'],
  [undefined, 'http://localhost:3000'],
])('a request gives the version, and the public URL %s', async (publicUrl, named) => {
  let userAgent;
  feed.fault = (response) => {
    userAgent = response.req.headers['user-agent'];
    response.end('{"events": []}');
  };
  await ask({ site: { publicUrl, port: 3000 } });
  expect(userAgent).toBe(`Hunch/${manifest.version} (+${named})`);
});

test('a reply that never ends is given up', async () => {
  feed.fault = (response) => response.write('{"events": [');
  await expect(ask({ timeoutMs: 100 })).rejects.toThrow('It took over 0.1 s.');
});

test('a reply over the size limit is refused', async () => {
  feed.fault = (response) => response.end(Buffer.alloc(33 * 2 ** 20, ' '));
  await expect(ask({ timeoutMs: 50_000 })).rejects.toThrow('larger than 32 MB');
});

test('the pause doubles with each failure, and is at least what the feed asks for', async () => {
  feed.fault = (response) => response.writeHead(429, { 'Retry-After': '120' }).end();

  await expect(ask()).rejects.toMatchObject({ retryAfterMs: 120_000 });
  expect([1, 2, 3, 99].map((failures) => pauseAfter(failures, 0) / 1000)).toEqual([
    30, 60, 120, 900,
  ]);
  expect(pauseAfter(1, 120_000)).toBe(120_000);
});
