import { describe, expect, test } from 'vitest';
import { marketCommand } from '../../exchange/market-command.ts';
import { EDITOR } from '../../exchange/market-draft.ts';
import { MongoStore, readHead } from '../../ledger/index.ts';
import type { QueueKind } from '../../shared/controls.ts';
import type { Endpoint } from '../../shared/endpoints/endpoint.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { HOUR } from '../../shared/time.ts';
import { refusal, usd, useHunch } from '../../testing/hunch.ts';
import { trust } from '../../testing/results.ts';
import { Listener } from '../../testing/listener.ts';
import { withdrawer } from '../../testing/withdrawer.ts';
import { setStopped } from '../controls/trading-controls.ts';

const reason = 'Looking into it';
const hunch = useHunch();

test('the queue holds disputed, waiting and overdue markets, oldest first, until they are ruled on', async () => {
  const [operator, ann, bob] = await Promise.all([
    hunch.operator(),
    hunch.signUp({ cash: usd(100) }),
    hunch.signUp({ cash: usd(100) }),
  ]);
  const endingIn = (hours: number) =>
    ann.createMarket({ liquidity: 10, endDate: hunch.timeIn(hours * HOUR) });
  const [later, sooner, disputed, waiting, automatic] = await Promise.all([
    endingIn(2),
    endingIn(1),
    endingIn(1),
    endingIn(1),
    endingIn(1),
    endingIn(100),
  ]);
  await Promise.all([disputed, waiting, automatic].map((market) => bob.buy(market, { amount: 5 })));
  hunch.advanceClock(3 * HOUR);
  const propose = (marketId: string, outcome: string) =>
    ann.call('POST /api/markets/:marketId/resolution', { marketId, outcome, evidence: 'Seen' });
  await propose(waiting.id, 'no');
  await trust(hunch, ann);
  await propose(automatic.id, 'no');
  await propose(disputed.id, 'no');
  await bob.call('POST /api/markets/:marketId/disputes', { marketId: disputed.id, reason: 'Wet' });

  const queue = (kind: QueueKind) => operator.call('GET /api/operator/queue', { kind });
  const ids = async (kind: QueueKind) => (await queue(kind)).map(({ market }) => market.id);
  expect(await queue('disputed')).toMatchObject([
    { market: { id: disputed.id }, disputes: [{ author: bob.user.handle, reason: 'Wet' }] },
  ]);
  expect(await ids('waiting')).toEqual([waiting.id]);
  expect(await ids('overdue')).toEqual([sooner.id, later.id]);

  await operator.call('POST /api/operator/markets/:marketId/halt', {
    marketId: automatic.id,
    reason,
  });
  await hunch.resolve(sooner, { void: true });
  expect((await operator.call('GET /api/operator/workload')).markets).toEqual({
    disputed: 1,
    waiting: 2,
    overdue: 1,
    halted: 1,
  });
});

test('a game is not overdue while it may still be in play', async () => {
  const operator = await hunch.operator();
  const { id } = await hunch.openMarket({ endDate: hunch.timeIn(HOUR) });
  await hunch.deps.ledger.submit(
    marketCommand('make_game', id, (market) => {
      market[EDITOR].set({ resolver: 'feed' });
      return undefined;
    }),
  );
  const isOverdue = async () =>
    (await operator.call('GET /api/operator/queue', { kind: 'overdue' })).some(
      ({ market }) => market.id === id,
    );

  hunch.advanceClock(12 * HOUR);
  expect(await isOverdue()).toBe(false);
  hunch.advanceClock(HOUR);
  expect(await isOverdue()).toBe(true);
});

describe('a halt', () => {
  test('of a market refuses its orders alone, still lets them be cancelled, and is told live', async () => {
    const [operator, ann] = await Promise.all([hunch.operator(), hunch.signUp({ cash: usd(50) })]);
    const [market, other] = await Promise.all([hunch.openMarket(), hunch.openMarket()]);
    const resting = await ann.buy(market, { shares: 10, limitPrice: 0.1 });
    const listener = await Listener.connect(hunch.visitor);
    const input = { marketId: market.id, reason };

    const halted = await operator.call('POST /api/operator/markets/:marketId/halt', input);
    expect(halted.halted).toBe(true);
    expect(await listener.heard('market_updated')).toMatchObject({ marketId: market.id });
    expect((await refusal(ann.buy(market, { amount: 1 }))).code).toBe('trading_halted');
    expect((await ann.buy(other, { amount: 1 })).status).toBe('filled');
    expect((await ann.call('DELETE /api/orders/:id', resting)).status).toBe('cancelled');

    await operator.call('POST /api/operator/markets/:marketId/resume', input);
    expect((await ann.buy(market, { amount: 1 })).status).toBe('filled');
    await hunch.resolve(market, { outcome: 'yes' });
    const tooLate = operator.call('POST /api/operator/markets/:marketId/halt', input);
    expect((await refusal(tooLate)).code).toBe('already_resolved');
  });

  test('of everything stops orders and creation on every instance, but not withdrawals', async () => {
    const [operator, market, sibling, { ann, withdraw, ended }] = await Promise.all([
      hunch.operator(),
      hunch.openMarket(),
      hunch.sibling(),
      withdrawer(hunch),
    ]);
    const listener = await Listener.connect(sibling.visitor);

    await operator.call('POST /api/operator/halt', { reason });
    for (const barred of [
      () => ann.via(sibling).buy(market, { amount: 1 }),
      () => ann.createMarket({ liquidity: 10 }),
    ]) {
      expect((await refusal(barred())).code).toBe('trading_halted');
    }
    expect((await sibling.visitor.call('GET /api/site')).tradingHalted).toBe(true);
    expect(await listener.heard('trading_status')).toMatchObject({ halted: true });
    await withdraw();
    expect((await ended()).status).toBe('completed');

    await operator.call('POST /api/operator/resume', { reason });
    expect(await listener.heard('trading_status', 2)).toMatchObject({ halted: false });
    expect((await ann.buy(market, { amount: 1 })).status).toBe('filled');
  });

  test('meant for one market never falls on all of them', async () => {
    const operator = await hunch.operator();
    const response = await operator.post('/api/operator/halt', { marketId: 'one', reason });
    expect(response.status).toBe(400);
  });
});

describe('an account', () => {
  test('is found by the beginning of its handle or address, however that is typed', async () => {
    const operator = await hunch.operator();
    const ann = await hunch.signUp({ email: 'a.b+c@example.com', cash: usd(5) });
    await ann.call('PATCH /api/user', { handle: 'rain-maker' });
    const find = (search: string) => operator.call('GET /api/operator/accounts', { search });

    for (const typed of ['@Rain-M', ' A.B+C@Example.com ', 'a.b+']) {
      expect(await find(typed)).toMatchObject([{ id: ann.user.id, cash: '5', suspended: false }]);
    }
    expect(await find('.*')).toEqual([]);
  });

  test('that is suspended loses its resting orders and can withdraw, until it is restored', async () => {
    const [operator, one, two, { ann, withdraw, ended }] = await Promise.all([
      hunch.operator(),
      hunch.openMarket(),
      hunch.openMarket(),
      withdrawer(hunch),
    ]);
    await ann.buy(one, { amount: 10 });
    await ann.sell(one, { shares: 5, limitPrice: 0.9 });
    await ann.buy(two, { shares: 100, limitPrice: 0.2 });
    const input = { accountId: ann.user.id, reason };

    expect(
      await operator.call('POST /api/operator/accounts/:accountId/suspend', input),
    ).toMatchObject({
      suspended: true,
      cash: '40',
      reserved: '0',
    });
    const orders = await ann.call('GET /api/orders', { status: 'cancelled' });
    expect(orders.map(({ cancelReason }) => cancelReason)).toEqual(['suspended', 'suspended']);
    expect((await refusal(ann.buy(one, { amount: 1 }))).code).toBe('account_suspended');
    expect(await operator.call('GET /api/operator/accounts')).toMatchObject([{ id: ann.user.id }]);
    await withdraw({ amount: '39' });
    expect((await ended()).status).toBe('completed');

    await operator.call('POST /api/operator/accounts/:accountId/restore', input);
    expect((await ann.buy(one, { amount: 1 })).status).toBe('filled');
    expect(await operator.call('GET /api/operator/accounts')).toEqual([]);
  });

  test('loses its orders even if the process died just after suspending it', async () => {
    const [market, ann] = await Promise.all([hunch.openMarket(), hunch.signUp({ cash: usd(5) })]);
    await ann.buy(market, { shares: 10, limitPrice: 0.2 });
    await hunch.deps.ledger.submit(setStopped(ann.user.id, true));
    await hunch.restart();
    await expect.poll(() => ann.funds()).toEqual({ cash: usd(5), reserved: 0n });
  });
});

test('every action needs a reason, is logged with it, and moves no money', async () => {
  const [operator, market, ann] = await Promise.all([
    hunch.operator(),
    hunch.openMarket(),
    hunch.signUp({ cash: usd(5) }),
  ]);
  const marketId = market.id;
  await ann.call('POST /api/reports', { marketId, reason: 'Vague' });
  const actions = [
    ['halt_trading', 'halt', {}],
    ['resume_trading', 'resume', {}],
    ['halt_market', `markets/${marketId}/halt`, {}],
    ['resume_market', `markets/${marketId}/resume`, {}],
    ['suspend_account', `accounts/${ann.user.id}/suspend`, {}],
    ['restore_account', `accounts/${ann.user.id}/restore`, {}],
    ['dismiss_reports', 'dismiss', { marketId }],
    ['hide_market', 'hide', { marketId }],
    ['unhide_market', 'unhide', { marketId }],
  ] as const;
  const before = await readHead(hunch.deps.db);

  for (const [action, path, body] of actions) {
    const post = (reason: string) => operator.post(`/api/operator/${path}`, { ...body, reason });
    expect(await (await post(' ')).json()).toMatchObject({ message: 'reason is required' });
    expect((await post(`Why ${action}`)).ok).toBe(true);
  }

  const log = await operator.call('GET /api/operator/actions', { limit: actions.length });
  expect(log.toReversed()).toMatchObject(
    actions.map(([action]) => ({
      action,
      operator: operator.user.handle,
      reason: `Why ${action}`,
      market: /market|reports/.test(action) ? { id: marketId, title: market.title } : null,
      account: action.includes('account') ? ann.user.handle : null,
    })),
  );
  const batches = await (await MongoStore.open(hunch.deps.db)).batchesAfter(before.seq, 100);
  expect(batches.length).toBeGreaterThanOrEqual(actions.length);
  expect(batches.flatMap(({ entries }) => entries)).toEqual([]);
});

test('no route for operators takes an amount, but for money of the house', () => {
  const table: Endpoint[] = Object.values(endpoints);
  const takingAmounts = table.filter(
    ({ access, input }) =>
      access === 'operator' && 'amount' in (input.toJSONSchema({ io: 'input' }).properties ?? {}),
  );
  expect(takingAmounts.map(({ route }) => route)).toEqual([
    'POST /api/operator/accounts/:accountId/credits',
    'POST /api/operator/house/withdrawals',
    'POST /api/operator/sports/house/funds',
  ]);
});
