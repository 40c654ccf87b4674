import { beforeEach, describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../../shared/time.ts';
import { ownHunch, refusal, usd, useHunch } from '../../../testing/hunch.ts';
import { feedGame, hoursOn, soccerGame, useFeed } from '../../../testing/scores-feed.ts';

const feed = useFeed();
const hunch = useHunch({ env: Object.assign(feed.env, { HUNCH_LEAGUES: 'eng.1, MLB nhl;ned.1' }) });
beforeEach(() => void (feed.games = []));

const match = () => soccerGame({ kickoff: hoursOn(hunch, 30) });
const ballGame = (hours = 30) => feedGame({ league: 'mlb', kickoff: hoursOn(hunch, hours) });

test("the host's leagues are read and listed, a soccer league with no row too", async () => {
  await feed.publish(hunch, feedGame({ ...match(), league: 'ned.1' }));

  expect(await hunch.visitor.call('GET /api/sports/leagues')).toEqual([
    { sport: 'Premier League', slug: 'eng.1', shortName: 'EPL', gameCount: 0 },
    { sport: 'MLB', slug: 'mlb', shortName: 'MLB', gameCount: 0 },
    { sport: 'NHL', slug: 'nhl', shortName: 'NHL', gameCount: 0 },
    { sport: 'NED.1', slug: 'ned.1', shortName: 'NED.1', gameCount: 1 },
  ]);
  expect(new Set(feed.requests.map(({ pathname }) => pathname))).toEqual(
    new Set(
      ['soccer/eng.1', 'baseball/mlb', 'hockey/nhl', 'soccer/ned.1'].map(
        (path) => `/${path}/scoreboard`,
      ),
    ),
  );
  expect(await hunch.visitor.call('GET /api/sports/games', { sport: 'ned.1' })).toHaveLength(1);
  const unknown = await refusal(hunch.visitor.call('GET /api/sports/games', { sport: 'curling' }));
  expect(unknown.message).toContain('such as eng.1');
});

describe('soccer', () => {
  test('opens with a draw, which a transfer can back and a goalless game pays', async () => {
    const game = match();
    const { id, market, ...prices } = await feed.publish(hunch, game);
    expect(prices).toMatchObject({
      awayTeamPrice: '0.258',
      homeTeamPrice: '0.488',
      drawPrice: '0.254',
    });
    expect(market).toMatchObject({
      title: 'Manchester United vs Brentford',
      rules: expect.stringContaining('Extra time, penalties'),
      tags: ['premier-league', 'soccer'],
    });

    const [trader, wallet] = await Promise.all([hunch.signUp(), hunch.wallet()]);
    const txSignature = await trader.pay(wallet, usd(10));
    const bet = {
      gameId: id,
      selection: 'draw',
      amount: 10,
      txSignature,
      cluster: 'localnet',
    } as const;
    expect(await trader.call('POST /api/sports/bets', bet)).toMatchObject({
      outcomeId: market!.outcomes[2]!.id,
    });

    await feed.publish(hunch, game, { status: 'FULL_TIME', score: [0, 0] });
    hunch.advanceClock(HOUR);
    await expect.poll(() => trader.cash()).toBeGreaterThan(usd(35));
  });

  test('all three prices follow the line, cancel what they pass, and are what a void pays', async () => {
    const game = match();
    const market = (await feed.publish(hunch, game)).market!;
    const ann = await hunch.signUp({ cash: usd(100) });
    const draw = { outcome: market.outcomes[2]!.id };
    const passed = await ann.buy(market, { ...draw, shares: 10, limitPrice: '0.24' });

    const moved = await feed.publish(hunch, game, { moneylines: [300, -150, 400] });
    const line = ['0.238', '0.572', '0.19'];
    expect(moved.market!.outcomes.map(({ probability }) => probability)).toEqual(line);
    expect((await ann.call('GET /api/orders/:id', { id: passed.id })).cancelReason).toBe(
      'repriced',
    );

    await ann.buy(market, { ...draw, amount: 90 });
    const cancelled = await feed.publish(hunch, game, { status: 'CANCELED' });
    expect(cancelled.market!.proposal).toMatchObject({ kind: 'void', payouts: line });
  });

  test('a game stays shut until the draw has a price too', async () => {
    const game = soccerGame({ kickoff: hoursOn(hunch, 30), moneylines: [270, -105] });
    expect((await feed.publish(hunch, game)).market).toBeNull();
    expect(
      (await feed.publish(hunch, game, { moneylines: [270, -105, 275] })).market,
    ).not.toBeNull();
  });

  test.for([
    ['level after 90 minutes', [["90'+4'"], ["12'", "104'"]], ['0', '0', '1']],
    ['a second leg, level only on aggregate', [["55'"], ["93'", "120'+1'"]], ['1', '0', '0']],
  ] as const)('extra time does not count: %s', async ([, goals, payouts]) => {
    const game = match();
    await feed.publish(hunch, game);
    const over = await feed.publish(hunch, game, { status: 'FINAL_AET', score: [1, 2], goals });

    expect(over).toMatchObject({ awayScore: 1, homeScore: 2, detail: 'Extra time' });
    expect(over.market!.proposal).toMatchObject({
      payouts,
      evidence: expect.stringMatching(/^After 90 minutes/),
    });
  });

  test('extra time whose goals are not listed proposes nothing, and says why', async () => {
    const game = match();
    await feed.publish(hunch, game);
    const over = await feed.publish(hunch, game, { status: 'FINAL_AET', score: [1, 2] });

    expect(over.market!.proposal).toBeNull();
    expect((await feed.sync(hunch)).feeds[0]!.problems).toEqual([
      expect.stringContaining('beyond 90 minutes'),
    ]);
  });
});

describe('baseball', () => {
  test("a double-header's games have their own markets and results", async () => {
    const [first, second] = [ballGame(26), ballGame(30)];
    await feed.publish(hunch, first, { note: 'Doubleheader - Game 1 - Makeup from June 4' });
    await feed.publish(hunch, second, { note: 'Doubleheader - Game 2' });

    const over = await feed.publish(hunch, first, { status: 'FINAL', score: [4, 3], period: 10 });

    expect(over).toMatchObject({
      detail: '10 innings',
      market: { proposal: { payouts: ['1', '0'] } },
    });
    expect((await feed.publish(hunch, second)).market).toMatchObject({
      title: expect.stringMatching(/\(Game 2\)$/),
      status: 'active',
    });
  });

  test('a suspended game never reopens, though it was not seen live, and pays when finished', async () => {
    const game = ballGame();
    await feed.publish(hunch, game);
    const stopped = await feed.publish(hunch, game, { status: 'SUSPENDED', score: [7, 0] });
    expect(stopped).toMatchObject({
      detail: 'Suspended',
      awayScore: 7,
      market: { proposal: null },
    });

    const relisted = await feed.publish(hunch, game, {
      status: 'SCHEDULED',
      kickoff: game.kickoff + DAY,
    });
    expect(relisted).toMatchObject({ detail: null, market: { status: 'closed' } });

    const over = await feed.publish(hunch, game, { status: 'FINAL', score: [7, 8], period: 9 });
    expect(over.market!.proposal!.payouts).toEqual(['0', '1']);
  });

  test('a make-up game with a new id does not settle the postponed one, which is void', async () => {
    const [game, makeUp] = [ballGame(), ballGame(50)];
    await feed.publish(hunch, game);
    await feed.publish(hunch, game, { status: 'POSTPONED' });
    await feed.publish(hunch, makeUp);
    await feed.publish(hunch, makeUp, { status: 'FINAL', score: [1, 2], period: 9 });
    expect((await feed.publish(hunch, game)).market!.proposal).toBeNull();

    hunch.advanceClock(9 * DAY);
    expect((await feed.publish(hunch, game)).market!.proposal!.kind).toBe('void');
  });
});

test('a league that the host drops opens no more games, and settles those that are open', async () => {
  const own = await ownHunch({ env: feed.env });
  const [open, later] = [5, 6].map((hours) =>
    feedGame({ league: 'nhl', kickoff: hoursOn(own, hours) }),
  );
  await feed.publish(own, open!);
  await own.stop();
  await own.start({ HUNCH_LEAGUES: 'nba' });

  expect((await feed.publish(own, later!)).market).toBeNull();
  const over = await feed.publish(own, open!, { status: 'FINAL', score: [2, 3], period: 4 });
  expect(over).toMatchObject({ detail: 'Overtime', market: { proposal: { payouts: ['0', '1'] } } });
});
