import { beforeEach, expect, test } from 'vitest';
import { DAY, HOUR } from '../../../shared/time.ts';
import { ownHunch, PASSWORD, refusal, usd, type TestHunch } from '../../../testing/hunch.ts';
import { feedGame, hoursOn, useFeed } from '../../../testing/scores-feed.ts';
import { operatorActions } from '../../controls/index.ts';

const feed = useFeed();
const reason = 'For the season.';
beforeEach(() => void (feed.games = []));

async function setTerms(hunch: TestHunch, poolSize: number, cap: number) {
  const operator = await hunch.operator();
  return (await operator.call('PUT /api/operator/sports/house', { poolSize, cap, reason })).house;
}

test('the house is funded from the faucet when first needed, and keeps to its cap', async () => {
  const hunch = await ownHunch({ env: feed.env });
  const reserves = () => hunch.visitor.call('GET /api/reserves');
  expect(await reserves()).toMatchObject({ onChain: '0', owed: '0' });
  expect(await setTerms(hunch, 200, 500)).toMatchObject({ cash: '0', state: 'ready' });

  feed.games = [30, 10, 20].map((hours) => feedGame({ kickoff: hoursOn(hunch, hours) }));
  expect((await feed.sync(hunch)).house).toMatchObject({
    cash: '249600',
    inPools: '400',
    state: 'capped',
    message: expect.stringContaining('at its cap'),
    waitingGames: 1,
  });
  const games = await hunch.visitor.call('GET /api/sports/games');
  expect(games.map(({ market }) => market?.liquidity)).toEqual(['200', '200', undefined]);
  expect(await reserves()).toMatchObject({ onChain: '1250000', owed: '1250000' });

  await hunch.resolve(games[0]!.market!, { void: true });
  expect((await feed.sync(hunch)).house).toMatchObject({ inPools: '400', waitingGames: 0 });
  const login = hunch.visitor.call('POST /api/auth/login', {
    email: 'own:house',
    password: PASSWORD,
  });
  expect((await refusal(login)).code).toBe('invalid');
  expect(await hunch.audit()).toEqual([]);
});

test("an empty house says so, and is funded by an operator's cash or a transfer", async () => {
  const hunch = await ownHunch({ env: feed.env });
  const operator = await hunch.operator();
  const fund = (id: string, amount: number) =>
    operator.call('POST /api/operator/sports/house/funds', { id, amount, reason });
  await setTerms(hunch, 300_000, 900_000);
  feed.games = [feedGame({ kickoff: hoursOn(hunch, 5) })];

  const { house } = await feed.sync(hunch);
  expect(house).toMatchObject({ state: 'empty', message: expect.stringContaining('is empty') });
  expect((await refusal(fund('too much', 1_000_001))).code).toBe('insufficient_cash');
  await fund('once', 50_000);
  expect((await fund('once', 50_000)).house).toMatchObject({ cash: '0', inPools: '300000' });
  expect(await operator.cash()).toBe(usd(950_000));

  const wallet = await hunch.wallet();
  await wallet.transfer(hunch.deps.chain.depositAddress, usd(25), { memo: house.depositMemo });
  await expect
    .poll(async () => (await operator.call('GET /api/operator/sports')).house.cash)
    .toBe('25');

  const log = await operatorActions.model(hunch.deps.db).find().sort('_id').lean();
  expect(log.map(({ action }) => action)).toEqual(['set_house_terms', 'sync_sports', 'fund_house']);
  expect(log[2]!.reason).toBe(`$50000: ${reason}`);
  expect(await hunch.audit()).toEqual([]);
});

test("no terms that an operator sets put more into pools in a day than the host's limit", async () => {
  const hunch = await ownHunch({ env: { ...feed.env, HUNCH_DAILY_POOL_LIMIT: '500' } });
  hunch.advanceClock(DAY - (hunch.deps.now() % DAY) + HOUR);
  expect((await refusal(setTerms(hunch, 501, 900_000))).message).toContain('at most $500');
  await setTerms(hunch, 200, 900_000);
  feed.games = [50, 60, 70].map((hours) => feedGame({ kickoff: hoursOn(hunch, hours) }));
  const limited = { inPools: '400', state: 'limited', waitingGames: 1 };
  expect((await feed.sync(hunch)).house).toMatchObject(limited);

  const [first] = await hunch.visitor.call('GET /api/sports/games');
  await hunch.resolve(first!.market!, { void: true });
  expect((await feed.sync(hunch)).house).toMatchObject({ ...limited, inPools: '200' });

  hunch.advanceClock(DAY);
  expect((await feed.sync(hunch)).house).toMatchObject({ inPools: '400', waitingGames: 0 });
  expect(await hunch.audit()).toEqual([]);
});
