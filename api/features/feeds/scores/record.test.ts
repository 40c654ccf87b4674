import { beforeEach, expect, test } from 'vitest';
import { useHunch } from '../../../testing/hunch.ts';
import { feedGame, hoursOn, useFeed } from '../../../testing/scores-feed.ts';
import { OWN_SCHEDULE, savedData } from './fixtures/saved.ts';
import { openDueGames } from './opening.ts';
import { recordGames } from './record.ts';
import { easternDay } from './sources/eastern.ts';
import { readGamesFile } from './sources/file.ts';
import { games } from './tables.ts';

const feed = useFeed();
const hunch = useHunch({ env: feed.env });
beforeEach(() => void (feed.games = []));

async function importFile(content: string | Buffer) {
  const { reports } = readGamesFile(Buffer.from(content));
  const tally = await recordGames(hunch.deps, reports, {
    source: 'file',
    reportedAt: hunch.deps.now(),
  });
  await openDueGames(hunch.deps);
  return tally;
}

const HEADER = 'gameday,gametime,away_team,home_team,away_score,home_score,spread_line,espn';
const sheet = (kickoff: number, cells: string) =>
  `${HEADER}\n${easternDay(kickoff)},13:00,${cells}`;
const gamesAt = async (home: string) =>
  (await hunch.visitor.call('GET /api/sports/games')).filter((game) => game.homeTeamAbbr === home);

test('importing a file again changes nothing', async () => {
  expect(await importFile(OWN_SCHEDULE)).toMatchObject({ added: 6 });
  expect(await importFile(OWN_SCHEDULE)).toMatchObject({ added: 0, updated: 0, unchanged: 6 });
});

test.for([
  ["by ESPN's id", 'NE', 'New England Patriots', true],
  ['by its teams and date', 'NO', 'New Orleans Saints', false],
] as const)(
  'a game from a file and from the feed is one game, %s',
  async ([, abbr, name, hasId]) => {
    const game = feedGame({ kickoff: hoursOn(hunch, 72), home: [abbr, name] });
    const file = (scores: string) =>
      sheet(game.kickoff, `KC,${abbr},${scores},3,${hasId ? game.id : ''}`);
    await importFile(file(','));
    const { marketId } = (await gamesAt(abbr))[0]!;

    feed.games = [game];
    await feed.sync(hunch);
    await importFile(file(','));
    const gameTime = new Date(game.kickoff).toISOString();
    expect(await gamesAt(abbr)).toMatchObject([
      { marketId, gameTime, awayRecord: '10-4', market: { endDate: gameTime } },
    ]);

    await importFile(file('10,13'));
    expect((await gamesAt(abbr))[0]!.market!.proposal).toMatchObject({
      payouts: ['0', '1'],
      evidence: expect.stringContaining('From a file'),
    });
  },
);

test("a file does not overrule the feed's final score", async () => {
  const game = feedGame({ kickoff: hoursOn(hunch, 72) });
  await feed.publish(hunch, game);
  const over = await feed.publish(hunch, game, { status: 'FINAL', score: [20, 3] });

  await importFile(sheet(game.kickoff, `KC,LAC,3,20,,${game.id}`));

  expect(await gamesAt('LAC')).toEqual([over]);
});

test("nflverse's file and a saved scoreboard of the same week add up to no more games", async ({
  skip,
}) => {
  const [schedule, scoreboard] = ['nflverse/games.csv', 'espn/nfl-2022-week1-in-progress.json'].map(
    (name) => savedData(name, skip),
  );
  const before = await games.model(hunch.deps.db).countDocuments();

  expect(await importFile(scoreboard!)).toMatchObject({ added: 16 });
  expect(await importFile(schedule!)).toMatchObject({ added: 7_247, problems: [] });
  expect(await games.model(hunch.deps.db).countDocuments()).toBe(before + 7_263);
});
