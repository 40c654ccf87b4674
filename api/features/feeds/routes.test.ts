import bs58 from 'bs58';
import { describe, expect, test } from 'vitest';
import type { GameView } from '../../shared/views.ts';
import { refusal, usd, useHunch } from '../../testing/hunch.ts';
import { feedGame, hoursOn, useFeed, type FeedGame } from '../../testing/scores-feed.ts';

const feed = useFeed();
const hunch = useHunch({ env: feed.env });

const listed = (hours: number, fields: Partial<FeedGame> = {}) =>
  feed.publish(hunch, feedGame({ kickoff: hoursOn(hunch, hours), ...fields }));

test('games are listed soonest first, then past ones, by sport and status and in pages', async () => {
  const final = { status: 'FINAL', score: [1, 2] } satisfies Partial<FeedGame>;
  const ids: string[] = [];
  for (const [hours, fields] of [
    [1],
    [2, { league: 'college-football' }],
    [3, { moneylines: null }],
    [-20, final],
    [-90],
  ] as const) {
    ids.push((await listed(hours, fields)).id);
  }
  const list = async (query: string) => {
    const response = await hunch.visitor.fetch(`/api/sports/games?${query}`);
    return ((await response.json()) as GameView[]).map(({ id }) => ids.indexOf(id));
  };

  expect(await list('sport=nfl&status=scheduled&limit=50&_t=1')).toEqual([0, 2, 4]);
  expect(await list('sport=cfb')).toEqual([1]);
  expect(await list('sport=college%20football')).toEqual([1]);
  expect(await list('current=true')).toEqual([0, 1]);
  for (const limit of [1, 2, 3, 4, 5]) {
    const seen: string[] = [];
    let cursor: string | undefined;
    do {
      const page = await hunch.visitor.page('GET /api/sports/games', { limit, cursor });
      seen.push(...page.items.map(({ id }) => id));
      cursor = page.nextCursor;
    } while (cursor);
    expect(seen).toEqual(ids);
  }
});

describe('a bet paid by a transfer', () => {
  async function paid(game: GameView) {
    const [trader, wallet] = await Promise.all([hunch.signUp(), hunch.wallet()]);
    const txSignature = await trader.pay(wallet, usd(10));
    const body = {
      gameId: game.id,
      selection: 'LAC',
      amount: 10,
      txSignature,
      cluster: 'localnet',
    };
    const bet = (fields = {}, by = trader) =>
      by.call('POST /api/sports/bets', { ...body, userWalletAddress: wallet.address, ...fields });
    return { trader, bet };
  }

  test('buys the team that its abbreviation names, once', async () => {
    const game = await listed(5);
    const { trader, bet } = await paid(game);
    const placed = await bet();

    expect(placed).toMatchObject({ outcomeId: game.market!.outcomes[1]!.id, amount: '10' });
    expect(await bet({ selection: ' lac ' })).toEqual(placed);
    expect((await refusal(bet({ selection: 'KC' }))).code).toBe('transfer_used');
    expect(await trader.call('GET /api/portfolio/bets')).toMatchObject([
      { outcome: { name: 'Los Angeles Chargers' }, amount: '10' },
    ]);
    const after = await hunch.visitor.call('GET /api/sports/games/:id', { id: game.id });
    expect(Number(after.homeTeamPrice)).toBeGreaterThan(Number(game.homeTeamPrice));
  });

  test("waits for an unknown transfer, and refuses another's or another cluster's", async () => {
    const { bet } = await paid(await listed(5));
    const unknown = bs58.encode(Buffer.alloc(64, 9));

    expect(await bet({ txSignature: unknown })).toEqual({ status: 'pending' });
    expect((await refusal(bet({}, await hunch.signUp()))).code).toBe('not_your_transfer');
    expect((await refusal(bet({ cluster: 'devnet' }))).code).toBe('wrong_cluster');
  });

  test.for<[string, Partial<FeedGame>, object, string]>([
    ['a game with no market', { moneylines: null }, {}, 'market_closed'],
    ['a team that is not playing', {}, { selection: 'DEN' }, 'invalid'],
    ['an unknown game', {}, { gameId: 'nfl-0' }, 'not_found'],
    ['a price that has gone', {}, { maxPrice: 0.2 }, 'price_moved'],
  ])('on %s leaves the money as cash', async ([, fields, terms, code]) => {
    const { trader, bet } = await paid(await listed(5, fields));

    const message = expect.stringContaining('10 USDC was credited as cash');
    expect(await refusal(bet(terms))).toMatchObject({ code, message });
    expect(await trader.cash()).toBe(usd(10));
  });

  test('that arrives after kick-off leaves the money as cash', async () => {
    const { trader, bet } = await paid(await listed(1));
    hunch.advanceClock(3_720_000);

    expect((await refusal(bet())).code).toBe('market_closed');
    expect(await trader.cash()).toBe(usd(10));
  });
});
