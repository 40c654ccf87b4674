import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../../shared/time.ts';
import { ownHunch, usd, type TestHunch } from '../../../testing/hunch.ts';
import { feedGame, hoursOn, useFeed } from '../../../testing/scores-feed.ts';
import { demoGamesOn } from './games-script.ts';
import { playDemoGames } from './games.ts';

const feed = useFeed();
const gamesOf = ({ visitor }: TestHunch) => visitor.call('GET /api/sports/games');
const footballOf = async (hunch: TestHunch) =>
  (await gamesOf(hunch)).filter(({ market }) => market?.tags.includes('football'));

/** A round of the demo's job, without the month of other demo markets that the setting brings. */
const playWithDemoOn = ({ deps }: TestHunch) =>
  playDemoGames({ ...deps, settings: { ...deps.settings, demo: true } });

test('with no feed, demo games are labelled, stay stocked, and pay by a simulated score', async () => {
  const hunch = await ownHunch();
  expect(await gamesOf(hunch)).toEqual([]);
  await playWithDemoOn(hunch);

  const stocked = await gamesOf(hunch);
  expect(stocked).toHaveLength(20);
  expect(new Set(stocked.map(({ sport }) => sport)).size).toBe(6);
  expect(stocked.every(({ demo, market }) => demo && market?.title.endsWith('(demo)'))).toBe(true);
  expect(stocked.every((game) => game.awayCrestUrl && game.homeCrestUrl)).toBe(true);
  const { id, market } = stocked.at(-1)!;
  const trader = await hunch.signUp({ cash: usd(10) });
  const { filledShares } = await trader.buy(market!, { amount: 10 });

  hunch.advanceClock(9 * DAY);
  await playWithDemoOn(hunch);
  const read = () => hunch.visitor.call('GET /api/sports/games/:id', { id });
  const over = await read();
  expect(over.market!.proposal!.evidence).toContain('This score is simulated');
  expect((await gamesOf(hunch)).filter(({ market }) => market?.status === 'active')).toHaveLength(
    20,
  );

  hunch.advanceClock(HOUR);
  await expect.poll(async () => (await read()).market!.status).toBe('resolved');
  expect(await trader.cash()).toBe(over.awayScore! > over.homeScore! ? usd(filledShares) : 0n);
  expect(await hunch.audit()).toEqual([]);
});

test('an unreachable feed brings demo games only to a sport with no real ones to come', async () => {
  const hunch = await ownHunch({ env: feed.env });
  await feed.publish(hunch, feedGame({ kickoff: hoursOn(hunch, 5) }));
  await playWithDemoOn(hunch);
  expect(await footballOf(hunch)).toMatchObject([{ demo: false }]);

  feed.fault = (response) => response.writeHead(403).end();
  await feed.sync(hunch);
  await playWithDemoOn(hunch);

  const demos = (await footballOf(hunch)).filter(({ demo, marketId }) => demo && marketId);
  expect(new Set(demos.map(({ sport }) => sport))).toEqual(new Set(['College Football']));
});

test('demo matches are drawn about as often as their prices say', () => {
  const matches = Array.from({ length: 600 }, (_, day) =>
    demoGamesOn('Premier League', day, 601 * DAY, 'seed'),
  ).flat();
  const drawn = matches.filter(({ score }) => score!.home === score!.away);
  expect(Math.abs(drawn.length / matches.length - 0.26)).toBeLessThan(0.05);
});

test('demo favourites win about as often as their prices say', () => {
  const favoured = Array.from({ length: 600 }, (_, day) =>
    demoGamesOn('NFL', day, 601 * DAY, 'seed'),
  )
    .flat()
    .filter(({ homeChance }) => homeChance! > 650_000n);
  const expected = favoured.reduce((total, { homeChance }) => total + Number(homeChance) / 1e6, 0);
  const won = favoured.filter(({ score }) => score!.home > score!.away).length;

  expect(Math.abs(won - expected) / favoured.length).toBeLessThan(0.05);
});
