import { expect, test } from 'vitest';
import { readGamesFile } from '../../features/feeds/index.ts';
import { ONE } from '../../shared/money.ts';
import { playGame } from './game.ts';
import { pickSeason, playSeason } from './season.ts';

const FREE = { rate: 0n, feesDeter: false, isWatched: false };
const DEAR = { ...FREE, rate: 70_000n };
const HOME_WINS = [0n, ONE];

const SCHEDULE = `season,gameday,gametime,away_team,away_score,home_team,home_score,away_moneyline,home_moneyline
2023,2023-09-10,13:00,NE,10,DAL,20,150,-170
2023,2024-01-07,13:00,KC,17,CHI,17,-200,170
2024,2024-09-08,13:00,NE,30,CHI,3,110,-130
2024,2024-09-15,13:00,KC,,DAL,,110,-130`;
const { reports } = readGamesFile(Buffer.from(SCHEDULE));

test('a season runs into January, and by default is the latest that is complete', () => {
  expect(pickSeason(reports)).toMatchObject({
    year: 2023,
    games: [{ payouts: HOME_WINS }, { payouts: [ONE / 2n, ONE / 2n] }],
  });
  expect(pickSeason(reports, 2024)).toMatchObject({ games: [{ payouts: [ONE, 0n] }], leftOut: 1 });
  expect(() => pickSeason(reports, 1980)).toThrow('no finished game with a line in 1980');
});

test('an informed trader takes a move in the line from the pool, unless the fee outweighs it', () => {
  const week = (nextLine: bigint) => [
    { line: 500_000n, nextLine, visitors: [{ kind: 'informed' as const }] },
  ];
  // From 50¢ to 60¢, a pool of $1,000 loses 1000 × log2(0.6 / 0.5) if that team wins.
  expect(Number(playGame(week(600_000n), HOME_WINS, FREE).pools) / 1e6).toBeCloseTo(-263.03, 1);
  expect(playGame(week(510_000n), HOME_WINS, FREE).volume).toBeGreaterThan(0n);
  expect(playGame(week(510_000n), HOME_WINS, DEAR).volume).toBe(0n);
});

test("a watcher takes back what a casual trader's push would have left with the pool", () => {
  const visitors = [{ kind: 'casual' as const, outcome: 0, stake: 100n * ONE, tolerance: 1 }];
  const week = [{ line: 500_000n, nextLine: 500_000n, visitors }];
  expect(playGame(week, HOME_WINS, FREE).pools).toBe(100n * ONE);
  expect(Number(playGame(week, HOME_WINS, { ...FREE, isWatched: true }).pools) / 1e6).toBeCloseTo(
    0,
  );
});

test('a seed fixes a season, and fees that deter bring in less', () => {
  const { games } = pickSeason(reports);
  const dear = playSeason(games, DEAR, 1);
  expect(playSeason(games, DEAR, 1)).toEqual(dear);
  expect(playSeason(games, DEAR, 2)).not.toEqual(dear);
  expect(playSeason(games, FREE, 1).fees).toBe(0n);
  expect(playSeason(games, { ...DEAR, feesDeter: true }, 1).fees).toBeLessThan(dear.fees);
});
