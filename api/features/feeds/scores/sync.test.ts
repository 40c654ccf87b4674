import type { ServerResponse } from 'node:http';
import { beforeEach, expect, test } from 'vitest';
import { readHead } from '../../../ledger/index.ts';
import { useHunch } from '../../../testing/hunch.ts';
import { eventOf, feedGame, hoursOn, scoreboardOf, useFeed } from '../../../testing/scores-feed.ts';
import { Poller } from './poller.ts';

const feed = useFeed();
const hunch = useHunch({ env: feed.env });
beforeEach(() => void Object.assign(feed, { games: [], fault: undefined }));

const allGames = () => hunch.visitor.call('GET /api/sports/games');
const running = new AbortController().signal;

test('the job reads the feed with nobody asking', async () => {
  feed.games = [feedGame({ kickoff: hoursOn(hunch, 50) })];
  await hunch.restart();

  await expect.poll(allGames).toMatchObject([{ market: { status: 'active' } }]);
});

test('a feed that says nothing new writes nothing', async () => {
  await feed.publish(hunch, feedGame({ kickoff: hoursOn(hunch, 50) }));
  const head = await readHead(hunch.deps.db);

  await new Poller(hunch.deps, feed.env.HUNCH_SPORTS_FEED_URL, 'NFL').poll(running, true);

  expect(await readHead(hunch.deps.db)).toEqual(head);
});

const changed = JSON.stringify({
  events: [{ ...eventOf(feedGame({ kickoff: Date.now() })), status: 'over' }],
});

test.for<[string, (response: ServerResponse) => unknown, string, RegExp?]>([
  ['refuses', (response) => response.writeHead(403).end(), 'unreachable', /403/],
  ['hangs up', (response) => response.destroy(), 'unreachable', /could not be reached/],
  ['sends a page', (response) => response.end('<html>'), 'broken', /not JSON/],
  ['changes shape', (response) => response.end(changed), 'broken', /no usable status/],
  [
    'sends another sport',
    (response) => response.end(scoreboardOf([], 'nba')),
    'broken',
    /not a scoreboard/,
  ],
  ['is empty', (response) => response.end('{"events": []}'), 'empty'],
])('a feed that %s changes nothing and shows in the console', async ([, fault, state, cause]) => {
  await feed.publish(hunch, feedGame({ kickoff: hoursOn(hunch, 50) }));
  const before = await allGames();

  feed.fault = fault;
  const [nfl] = (await feed.sync(hunch)).feeds;

  expect(nfl).toMatchObject({ state, problems: cause ? [expect.stringMatching(cause)] : [] });
  expect(nfl!.succeededAt! < nfl!.attemptedAt!).toBe(true);
  expect(await allGames()).toEqual(before);
  feed.fault = undefined;
  expect((await feed.sync(hunch)).feeds[0]).toMatchObject({ state: 'ok', problems: [], games: 1 });
});

test("other teams under a game's id settle nothing", async () => {
  const game = feedGame({ kickoff: hoursOn(hunch, 50) });
  const before = await feed.publish(hunch, game);

  const after = await feed.publish(hunch, game, {
    home: ['DEN', 'Denver Broncos'],
    status: 'FINAL',
    score: [1, 9],
  });

  expect(after).toEqual(before);
  expect((await feed.sync(hunch)).feeds[0]!.problems).toEqual([expect.stringContaining('Denver')]);
});

test('a failing feed is left alone for longer each time', async () => {
  let clock = hunch.deps.now();
  const baseUrl = `${feed.env.HUNCH_SPORTS_FEED_URL}/moved`;
  const poller = new Poller({ ...hunch.deps, now: () => clock }, baseUrl, 'NFL');
  const askedAt: number[] = [];

  for (let seconds = 0; seconds <= 240; seconds += 10, clock += 10_000) {
    await poller.pollIfDue(running);
    const asked = feed.requests.filter(({ pathname }) => pathname.startsWith('/moved')).length;
    if (asked > askedAt.length) askedAt.push(seconds);
  }
  expect(askedAt).toEqual([0, 30, 90, 210]);
});

test('two processes that read the feed together open each game once', async () => {
  const sibling = await hunch.sibling({ env: feed.env });
  const operator = await hunch.operator();
  const before = Number((await feed.sync(hunch)).house.inPools);
  feed.games = [1, 2, 3].map((days) => feedGame({ kickoff: hoursOn(hunch, 24 * days) }));

  const syncs = [operator, operator.via(sibling)].map((each) =>
    each.call('POST /api/operator/sports/sync', {}),
  );
  await Promise.all(syncs);

  expect(Number((await feed.sync(hunch)).house.inPools)).toBe(before + 3_000);
});

test('a request to read the feed needs no body', async () => {
  const operator = await hunch.operator();
  const response = await operator.fetch('/api/operator/sports/sync', { method: 'POST' });

  expect(response.status).toBe(200);
});
