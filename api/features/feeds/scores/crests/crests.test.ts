import sharp from 'sharp';
import { beforeEach, expect, test } from 'vitest';
import { readImage } from '../../../../platform/images/index.ts';
import { HOUR } from '../../../../shared/time.ts';
import { useHunch } from '../../../../testing/hunch.ts';
import { feedGame, hoursOn, useFeed } from '../../../../testing/scores-feed.ts';
import { isFeedsOwn } from './download.ts';
import { fetchCrests } from './job.ts';

const [feed, elsewhere] = [useFeed(), useFeed()];
const hunch = useHunch({ env: feed.env });
beforeEach(() => void (feed.games = []));

const square = (side: number) =>
  sharp({ create: { width: side, height: side, channels: 4, background: '#e31837' } })
    .png()
    .toBuffer();
const runJob = () => fetchCrests(hunch.deps, new AbortController().signal);
const asked = (path: string) => feed.requests.filter(({ pathname }) => pathname === path).length;

async function gameWith(logo: string) {
  const game = feedGame({ kickoff: hoursOn(hunch, 90), looks: [{ logo, color: 'E31837' }, {}] });
  const { id } = await feed.publish(hunch, game);
  await Promise.all([runJob(), runJob()]);
  return () => hunch.visitor.call('GET /api/sports/games/:id', { id });
}

test('a crest is fetched once, and stored as an opaque tile', async () => {
  const picture = await square(500);
  const logo = feed.serve('/kc.png', (response) => response.end(picture));
  await gameWith(logo);
  const read = await gameWith(logo);
  await expect.poll(async () => (await read()).awayCrestUrl).toMatch(/^\/images\//);

  const game = await read();
  expect(game).toMatchObject({
    awayColors: { light: '#e31837' },
    homeColors: null,
    homeCrestUrl: null,
  });
  expect(JSON.stringify(game)).not.toContain('kc.png');
  const stored = await readImage(hunch.deps.db, /(\w+)\.webp$/.exec(game.awayCrestUrl!)![1]!);
  expect(await sharp(stored).metadata()).toMatchObject({ format: 'webp', hasAlpha: false });
  expect(asked('/kc.png')).toBe(1);
});

test('no other host is asked, by an address or by a redirect', async () => {
  const picture = await square(50);
  const foreign = elsewhere.serve('/kc.png', (response) => response.end(picture));
  const moved = feed.serve('/moved.png', (response) =>
    response.writeHead(302, { Location: foreign }).end(),
  );

  for (const logo of [foreign, moved]) {
    expect(await (await gameWith(logo))()).toMatchObject({
      awayCrestUrl: null,
      market: { status: 'active' },
    });
  }
  await expect.poll(() => asked('/moved.png')).toBe(1);
  expect(elsewhere.requests).toEqual([]);
});

test.each([
  ['text', () => 'Not found'],
  ['svg', () => '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'],
  ['heavy', async () => Buffer.concat([await square(50), Buffer.alloc(2 * 2 ** 20)])],
  ['vast', () => square(4_200)],
])('a crest that is %s is left out, and tried again an hour later', async (name, make) => {
  let body = await make();
  const read = await gameWith(feed.serve(`/${name}.png`, (response) => response.end(body)));
  await runJob();
  await expect.poll(() => asked(`/${name}.png`)).toBe(1);
  expect(await read()).toMatchObject({ awayCrestUrl: null, market: { status: 'active' } });

  body = await square(50);
  hunch.advanceClock(HOUR);
  await runJob();
  await expect.poll(async () => (await read()).awayCrestUrl).not.toBeNull();
});

test.each([
  ['https://a.espncdn.com/kc.png', 'https://site.api.espn.com/apis', true],
  ['https://a.espncdn.com/kc.png', 'https://scores.example', false],
  ['http://a.espncdn.com/kc.png', 'https://site.api.espn.com/apis', false],
  ['https://a.espncdn.com:8443/kc.png', 'https://site.api.espn.com/apis', false],
  ['https://a.espncdn.com.example/kc.png', 'https://site.api.espn.com/apis', false],
  ['https://scores.example/kc.png', 'https://scores.example/v2', true],
])('whether %s belongs to the feed at %s is %s', (logo, feedUrl, expected) => {
  expect(isFeedsOwn(logo, feedUrl)).toBe(expected);
});
