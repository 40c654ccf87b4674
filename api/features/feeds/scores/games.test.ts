import { beforeEach, describe, expect, test } from 'vitest';
import { fromDecimal, valueAt } from '../../../shared/money.ts';
import { DAY, HOUR } from '../../../shared/time.ts';
import type { GameView } from '../../../shared/views.ts';
import { refusal, usd, useHunch } from '../../../testing/hunch.ts';
import { feedGame, hoursOn, useFeed, type FeedGame } from '../../../testing/scores-feed.ts';

const feed = useFeed();
const hunch = useHunch({ env: feed.env });
beforeEach(() => void (feed.games = []));

/** An open game, with $10 bet on each team by a trader who has nothing else. */
async function backedGame(hours = 2) {
  const game = feedGame({ kickoff: hoursOn(hunch, hours) });
  const market = (await feed.publish(hunch, game)).market!;
  const [onAway, onHome] = await Promise.all(
    market.outcomes.map(async ({ id }) => {
      const trader = await hunch.signUp({ cash: usd(10) });
      const { filledShares } = await trader.buy(market, { outcome: id, amount: 10 });
      return Object.assign(trader, { shares: fromDecimal(filledShares) });
    }),
  );
  const report = (news: Partial<FeedGame> = {}) => feed.publish(hunch, game, news);
  return { game, market, report, onAway: onAway!, onHome: onHome! };
}

async function afterWindow({ id }: Pick<GameView, 'id'>) {
  hunch.advanceClock(HOUR);
  const read = async () => (await hunch.visitor.call('GET /api/sports/games/:id', { id })).market!;
  await expect.poll(async () => (await read()).status).toBe('resolved');
  return read();
}

describe('opening', () => {
  test('a game with a line becomes a two-outcome market, priced without the margin', async () => {
    const kickoff = hoursOn(hunch, 30);
    const game = await feed.publish(hunch, feedGame({ kickoff }));

    expect(game).toMatchObject({
      sport: 'NFL',
      status: 'scheduled',
      gameTime: new Date(kickoff).toISOString(),
      awayTeamAbbr: 'KC',
      homeRecord: '8-5-1',
      awayTeamPrice: '0.607',
      homeTeamPrice: '0.393',
      demo: false,
      market: {
        title: 'Kansas City Chiefs @ Los Angeles Chargers',
        endDate: game.gameTime,
        resolver: 'feed',
        creator: { handle: 'house' },
        outcomes: [{ name: 'Kansas City Chiefs' }, { name: 'Los Angeles Chargers' }],
      },
    });
    const { call } = hunch.visitor;
    expect(await call('GET /api/sports/games/:id', { id: game.marketId! })).toEqual(game);
    expect(await call('GET /api/markets', { search: 'chiefs lac' })).toEqual([game.market]);
    expect(await call('GET /api/markets', { category: 'sports' })).toEqual([game.market]);
    expect(await call('GET /api/trending')).toEqual({});
  });

  test.for<[string, Partial<FeedGame>, Partial<FeedGame>]>([
    ['a line', { moneylines: null }, { moneylines: [300, -400] }],
    ['a known time', { timeValid: false }, { timeValid: true }],
  ])('a game waits for %s', async ([, lacking, supplied]) => {
    const game = feedGame({ kickoff: hoursOn(hunch, 30), ...lacking });

    expect(await feed.publish(hunch, game)).toMatchObject({ marketId: null, homeTeamPrice: null });
    expect((await feed.publish(hunch, game, supplied)).market?.status).toBe('active');
  });

  test('a game opens once it is within seven days, at the line of that time', async () => {
    const game = feedGame({ kickoff: hoursOn(hunch, 7 * 24 + 1) });
    expect((await feed.publish(hunch, game)).marketId).toBeNull();
    await feed.publish(hunch, game, { moneylines: [-110, -110] });

    hunch.advanceClock(2 * HOUR);
    expect((await feed.publish(hunch, game)).homeTeamPrice).toBe('0.5');
  });

  test("a game beyond the feed's own week is found by its day, and so is its result", async () => {
    const game = feedGame({ kickoff: hoursOn(hunch, 6 * 24), outsideWeek: true });
    expect((await feed.publish(hunch, game)).market?.status).toBe('active');

    hunch.advanceClock(9 * DAY);
    const over = await feed.publish(hunch, game, { status: 'FINAL', score: [3, 0] });
    expect(over.market?.status).toBe('proposed');
  });
});

describe('closing', () => {
  test('betting stops at kick-off by the clock, though the feed still says scheduled', async () => {
    const { market, report, onAway } = await backedGame();
    const maker = await hunch.signUp({ cash: usd(20) });
    await maker.buy(market, { shares: 10, limitPrice: 0.3 });

    hunch.advanceClock(2 * HOUR + 120_000);

    expect((await refusal(maker.buy(market, { amount: 1 }))).code).toBe('market_closed');
    const sale = onAway.sell(market, { all: true, limitPrice: 0.3 });
    expect((await refusal(sale)).code).toBe('market_closed');
    await expect.poll(() => maker.funds()).toEqual({ cash: usd(20), reserved: 0n });
    expect(await report()).toMatchObject({ status: 'scheduled', market: { status: 'closed' } });
  });

  test('a game that goes live early closes at once, and no stale reply reopens it', async () => {
    const { game, market, report } = await backedGame();
    const maker = await hunch.signUp({ cash: usd(20) });
    await maker.buy(market, { shares: 10, limitPrice: 0.3 });
    const closed = { market: { status: 'closed' } };
    const live = { ...closed, status: 'live', awayScore: 7, homeScore: 3, period: '2nd quarter' };

    expect(await report({ status: 'IN_PROGRESS', score: [7, 3], period: 2 })).toMatchObject(live);
    expect(await maker.funds()).toEqual({ cash: usd(20), reserved: 0n });
    expect(await report({ status: 'SCHEDULED' })).toMatchObject(live);
    expect(await report({ kickoff: game.kickoff + DAY })).toMatchObject(closed);
  });

  test('the market follows a kick-off that moves', async () => {
    const { game, report } = await backedGame(30);
    const { gameTime, market } = await report({ kickoff: game.kickoff - 20 * HOUR });

    expect(market).toMatchObject({ status: 'active', endDate: gameTime, version: 2 });
  });

  test('an operator cannot reopen a game that has begun', async () => {
    const { market } = await backedGame();
    hunch.advanceClock(2.1 * HOUR);
    const amendment = { marketId: market.id, endDate: hunch.timeIn(HOUR), reason: 'A late start.' };
    const reopening = (await hunch.operator()).call('PATCH /api/markets/:marketId', amendment);

    expect((await refusal(reopening)).code).toBe('market_closed');
  });
});

describe('results', () => {
  test('a final that the feed takes back is not paid, and the true one replaces it', async () => {
    const { report, onAway } = await backedGame();
    await report({ status: 'FINAL', score: [17, 17] });
    for (let turn = 0; turn < 2; turn += 1) {
      hunch.advanceClock(0.75 * HOUR);
      await report({ status: 'IN_PROGRESS', score: [17, 17], period: 5 });
    }

    await afterWindow(await report({ status: 'FINAL', score: [23, 17] }));

    expect(await onAway.cash()).toBe(onAway.shares);
  });

  test('a void is withdrawn when the game moves back into its week', async () => {
    const { game, report } = await backedGame(30);
    const { kickoff } = game;
    const putOff = await report({ kickoff: kickoff + 20 * DAY });
    expect(putOff.market?.proposal?.kind).toBe('void');

    const { gameTime, market } = await report({ kickoff });

    expect(market).toMatchObject({ status: 'active', proposal: null, endDate: gameTime });
  });

  test('a final score proposes the winner, who is paid after the window', async () => {
    const { report, onAway, onHome } = await backedGame();
    const over = await report({ status: 'FINAL', score: [21, 27] });
    const { evidence, proposedAt, windowEndsAt } = over.market!.proposal!;

    expect(evidence).toContain('Kansas City Chiefs 21, Los Angeles Chargers 27');
    expect(Date.parse(windowEndsAt) - Date.parse(proposedAt)).toBe(HOUR);
    expect((await afterWindow(over)).resolution?.decidedBy).toBe('feed');
    expect([await onAway.cash(), await onHome.cash()]).toEqual([0n, onHome.shares]);
  });

  test('a corrected score replaces the result within the window, and not after it', async () => {
    const { report, onAway } = await backedGame();
    await report({ status: 'FINAL', score: [21, 27] });
    const { proposal } = (await report({ score: [28, 27] })).market!;
    const again = await report({ score: [29, 27] });

    expect(again.market!.proposal).toEqual({
      ...proposal,
      evidence: expect.stringContaining('29'),
    });
    await afterWindow(again);
    expect((await report({ score: [21, 27] })).market!.outcomes[0]!.payout).toBe('1');
    expect(await onAway.cash()).toBe(onAway.shares);
  });

  test('a tie pays half to each side', async () => {
    const { report, onAway, onHome } = await backedGame();
    const { resolution } = await afterWindow(await report({ status: 'FINAL', score: [20, 20] }));

    expect(resolution?.kind).toBe('split');
    expect([await onAway.cash(), await onHome.cash()]).toEqual([
      onAway.shares / 2n,
      onHome.shares / 2n,
    ]);
  });

  test('the right team is paid when the feed swaps home and away', async () => {
    const { game, report } = await backedGame();
    const over = await report({
      away: game.home,
      home: game.away,
      status: 'FINAL',
      score: [30, 3],
    });

    expect(over).toMatchObject({ homeTeamAbbr: 'LAC', homeScore: 30 });
    expect(over.market!.proposal!.payouts).toEqual(['0', '1']);
  });

  test("an operator's ruling stands, and a result that they reject is not proposed again", async () => {
    const { game, market, report } = await backedGame();
    await report({ status: 'FINAL', score: [21, 27] });
    await hunch.resolve(market, { reject: true });

    const newRecord = await report({ away: [game.away[0], game.away[1], '10-5'] });
    expect(newRecord).toMatchObject({ awayRecord: '10-5', market: { status: 'closed' } });
    const overdue = await (
      await hunch.operator()
    ).call('GET /api/operator/queue', { kind: 'overdue' });
    expect(overdue.map((entry) => entry.market.id)).toContain(market.id);
    await hunch.resolve(market, { outcome: market.outcomes[0]!.id });
    expect((await report({ score: [0, 50] })).market!.outcomes[0]!.payout).toBe('1');
  });
});

describe('games that are not played', () => {
  test('a postponed game waits unsettled, and reopens with a new time within the week', async () => {
    const { game, market, report, onAway } = await backedGame();
    const waiting = {
      status: 'postponed',
      homeScore: null,
      market: { status: 'closed', proposal: null },
    };
    expect(await report({ status: 'POSTPONED' })).toMatchObject(waiting);
    hunch.advanceClock(48 * HOUR);
    expect(await report()).toMatchObject(waiting);

    const moved = await report({ status: 'SCHEDULED', kickoff: game.kickoff + 96 * HOUR });
    expect(moved.market).toMatchObject({
      id: market.id,
      status: 'active',
      endDate: moved.gameTime,
    });
    expect((await onAway.sell(market, { all: true })).status).toBe('filled');
  });

  test.for<[string, number, (game: FeedGame) => Partial<FeedGame>]>([
    ['is cancelled', 0, () => ({ status: 'CANCELED' })],
    ['gets no new time', 7 * 24 + 3, () => ({})],
    [
      'gets a time over a week later',
      0,
      ({ kickoff }) => ({ status: 'SCHEDULED', kickoff: kickoff + 169 * HOUR }),
    ],
  ])('one that %s is void, and pays its line', async ([, hours, news]) => {
    const { game, report, onAway, onHome } = await backedGame();
    await report({ status: 'POSTPONED' });
    hunch.advanceClock(hours * HOUR);

    const { resolution } = await afterWindow(await report(news(game)));
    expect(resolution?.kind).toBe('void');
    expect(await onAway.cash()).toBe(valueAt(onAway.shares, usd(0.607)));
    expect(await onHome.cash()).toBe(valueAt(onHome.shares, usd(0.393)));
  });
});
