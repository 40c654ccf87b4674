import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../shared/time.ts';
import { refusal, useHunch, usd, type Trader } from '../../testing/hunch.ts';

const hunch = useHunch();
const keyOf = async (owner: Trader, dailyLimit?: string) =>
  owner.usingKey(
    (await owner.call('POST /api/keys', { name: 'Bot', scope: 'create', dailyLimit })).key,
  );

test('only a create key opens markets, and it neither trades nor rewords nor proposes', async () => {
  const ann = await hunch.signUp({ cash: usd(2_000) });
  for (const scope of ['read', 'trade'] as const) {
    expect((await refusal((await ann.withKey(scope)).createMarket())).status).toBe(403);
  }
  const program = await keyOf(ann);
  const market = await program.createMarket();
  const marketId = market.id;
  expect([market.creator.handle, await program.cash()]).toEqual([ann.user.handle, usd(1_000)]);

  const tries = [
    program.buy(market, { amount: 1 }),
    program.call('PATCH /api/markets/:marketId', { marketId, title: 'Another question?' }),
    program.call('POST /api/markets/:marketId/resolution', {
      marketId,
      outcome: 'YES',
      evidence: 'Mine.',
    }),
  ];
  for (const { status } of await Promise.all(tries.map(refusal))) expect(status).toBe(403);
  expect((await refusal(program.createMarket({ liquidity: '10' }))).message).toContain('$1,000.00');
  const limited = ann.call('POST /api/keys', { name: 'Bot', scope: 'trade', dailyLimit: '10' });
  expect(Object.keys((await refusal(limited)).fields)).toEqual(['dailyLimit']);
});

test('a thief takes at most the daily limit, through any number of processes, and the owner is told', async () => {
  const [ann, thief] = [
    await hunch.signUp({ cash: usd(10_000) }),
    await hunch.signUp({ cash: usd(1_000) }),
  ];
  const [stolen, sibling] = [await keyOf(ann, '250'), await hunch.sibling()];
  const outcomes = [
    { name: 'YES', probability: '0.001' },
    { name: 'NO', probability: '0.999' },
  ];
  const open = (by = stolen) =>
    by.createMarket({ title: 'Will the sun rise?', liquidity: '100', outcomes });
  const tries = await Promise.allSettled(
    [stolen, stolen.via(sibling)].flatMap((by) => [open(by), open(by), open(by)]),
  );
  const opened = tries.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  expect(opened).toHaveLength(2);

  const notices = await ann.call('GET /api/notices');
  expect(notices.filter(({ title }) => title === 'An API key opened a market')).toHaveLength(1);
  for (const market of opened) {
    await thief.buy(market, { amount: 400 });
    await hunch.resolve(market, { outcome: 'YES' });
  }
  await expect.poll(() => thief.cash()).toBeGreaterThan(usd(1_190));
  expect(await thief.cash()).toBeLessThanOrEqual(usd(1_200));

  hunch.advanceClock(DAY - HOUR);
  expect((await refusal(open())).code).toBe('limit_reached');
  hunch.advanceClock(HOUR);
  await open();
});
