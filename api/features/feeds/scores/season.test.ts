import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { groupBy } from '../../../shared/group-by.ts';
import { fromDecimal } from '../../../shared/money.ts';
import { DAY, HOUR } from '../../../shared/time.ts';
import { ownHunch, PASSWORD, usd, type TestHunch } from '../../../testing/hunch.ts';
import { feedGame, hoursOn, useFeed, type FeedGame } from '../../../testing/scores-feed.ts';
import { chance } from '../../practice/demo/script.ts';
import { OWN_SCHEDULE, savedData } from './fixtures/saved.ts';

const STAKE = usd(20_000);
const feed = useFeed();

type Row = Record<string, string>;

const kickoffOf = (row: Row) => Date.parse(`${row.gameday!}T${row.gametime!}-05:00`);

/** Straight from the file's cells, so that the replay does not lean on Hunch's own reader. */
function scheduled(row: Row, shift: number): FeedGame {
  const favoured = Number(row.spread_line) > 0 ? [150, -170] : [-170, 150];
  return feedGame({
    id: row.espn!,
    kickoff: kickoffOf(row) + shift,
    away: [row.away_team!, `Team ${row.away_team!}`],
    home: [row.home_team!, `Team ${row.home_team!}`],
    moneylines: [
      Number(row.away_moneyline) || favoured[0]!,
      Number(row.home_moneyline) || favoured[1]!,
    ],
  });
}

function setClock(hunch: TestHunch, time: number): void {
  hunch.advanceClock(time - hunch.deps.now());
}

/** Plays each week through the feed, and checks every payout against the file's scores. */
async function replay(rows: Row[]) {
  feed.games = [];
  const hunch = await ownHunch({ env: feed.env });
  const traders = await Promise.all([1, 2, 3].map(() => hunch.signUp({ cash: STAKE })));
  const due = traders.map(() => STAKE);
  const list = (status: 'scheduled' | 'final', limit: number) =>
    hunch.visitor.call('GET /api/sports/games', { status, limit });
  // Into the future, since MongoDB deletes a session that has expired by the real clock.
  const shift = hoursOn(hunch, 24) - kickoffOf(rows[0]!);
  let [paid, ties, signedInAt] = [0, 0, -Infinity];

  for (const week of groupBy(rows, (row) => row.week).values()) {
    const games = week.map((row) => scheduled(row, shift));
    const kickoffs = games.map(({ kickoff }) => kickoff);
    setClock(hunch, Math.min(...kickoffs) - 2 * HOUR);
    if (hunch.deps.now() - signedInAt > 20 * DAY) {
      signedInAt = hunch.deps.now();
      for (const { call, user } of [...traders, await hunch.operator()]) {
        await call('POST /api/auth/login', { email: user.email, password: PASSWORD });
      }
    }
    feed.games = games;
    await feed.sync(hunch);

    const open = await list('scheduled', 100);
    const halves = new Map<string, number[]>();
    const bets = week.flatMap((row) => {
      const { id, market } = open.find((game) => game.id === `nfl-${row.espn!}`)!;
      const lead = Math.sign(Number(row.home_score) - Number(row.away_score));
      const halfDollars = [1 - lead, 1 + lead];
      halves.set(id, halfDollars);
      return traders.map(async (trader, index) => {
        const side = chance(id, index, 'side') < 0.5 ? 0 : 1;
        const amount = 1 + Math.floor(chance(id, index, 'amount') * 60);
        const fill = await trader.buy(market!, { outcome: market!.outcomes[side]!.id, amount });
        const payout = (fromDecimal(fill.filledShares) * BigInt(halfDollars[side]!)) / 2n;
        due[index]! += payout - fromDecimal(fill.filledAmount);
      });
    });
    await Promise.all(bets);

    setClock(hunch, Math.max(...kickoffs) + 4 * HOUR);
    feed.games = week.map((row, index) => ({
      ...games[index]!,
      status: 'FINAL',
      score: [Number(row.away_score), Number(row.home_score)],
    }));
    await feed.sync(hunch);
    hunch.advanceClock(HOUR);
    hunch.deps.wake('market-upkeep');

    const payouts = async () =>
      new Map(
        (await list('final', week.length)).map(({ id, market }) => [
          id,
          market!.outcomes.map(({ payout }) => 2 * Number(payout)),
        ]),
      );
    await expect.poll(payouts).toEqual(halves);
    paid += halves.size;
    ties += [...halves.values()].filter(([away]) => away === 1).length;
  }

  expect(await Promise.all(traders.map((trader) => trader.cash()))).toEqual(due);
  expect((await feed.sync(hunch)).house.inPools).toBe('0');
  expect(await hunch.audit()).toEqual([]);
  return { paid, ties };
}

const played = (file: string | Buffer, season: string) =>
  parse<Row>(file, { columns: true }).filter((row) => row.season === season && row.home_score);

test('a short made-up season pays every game by its score', async () => {
  expect(await replay(played(OWN_SCHEDULE, '2031'))).toEqual({ paid: 5, ties: 1 });
});

test(
  'the whole 2022 season pays every game by its real score',
  { timeout: 300_000 },
  async ({ skip }) => {
    const season = played(savedData('nflverse/games.csv', skip), '2022');
    expect(await replay(season)).toEqual({ paid: 284, ties: 2 });
  },
);
