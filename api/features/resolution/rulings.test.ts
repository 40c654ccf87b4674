import { expect, test } from 'vitest';
import { toDecimal } from '../../shared/money.ts';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import type { MarketView } from '../../shared/views.ts';
import { ownHunch, refusal, usd, useHunch } from '../../testing/hunch.ts';
import { noticesOf } from '../../testing/inbox.ts';
import { useMailbox } from '../../testing/mailbox.ts';
import { heldMarket, newOperator, resultOf } from '../../testing/results.ts';
import { feedGame, hoursOn, useFeed } from '../../testing/scores-feed.ts';

const feed = useFeed();
const mailbox = useMailbox();
const env = { HUNCH_RULING_SECONDS: '3600' };
const hunch = useHunch({
  // Both stand-ins get their addresses only once they have started.
  get env() {
    return { ...env, ...feed.env, ...mailbox.env };
  },
});
const reason = 'Checked.';

const hoursToWait = ({ proposal }: MarketView) =>
  (Date.parse(proposal!.windowEndsAt) - Date.parse(proposal!.proposedAt)) / HOUR;

async function scene() {
  const made = await heldMarket(hunch);
  await made.after(2 * HOUR);
  return { ...made, first: await hunch.operator(), second: await newOperator(hunch) };
}

test('a wrong ruling is replaced before it pays, and the wait starts again', async () => {
  const { creator, holder, shares, first, second, send, after, propose, history } = await scene();

  const wrong = await send(first, { outcome: 'NO' });

  expect(wrong).toMatchObject({
    status: 'proposed',
    resolution: null,
    proposal: { proposedBy: 'operator', operator: first.user.handle, longWait: null },
  });
  await expect
    .poll(() => noticesOf(holder, 'proposal'))
    .toMatchObject([
      { title: 'An operator ruled: No', body: expect.stringContaining('pay nothing') },
    ]);
  expect((await mailbox.take(holder.user.email, /An operator ruled: No/)).text).toContain('object');
  await after(50 * MINUTE);
  expect((await send(first, { outcome: 'NO' })).proposal).toEqual(wrong.proposal);
  expect((await refusal(propose({ outcome: 'YES' }))).code).toBe('already_proposed');
  await send(second, { outcome: 'YES' });
  expect((await after(59 * MINUTE)).status).toBe('proposed');
  expect(await creator.cash()).toBe(usd(900));

  const { resolution } = await after(MINUTE);
  expect(resolution).toMatchObject({ decidedBy: 'operator', operator: second.user.handle });
  expect(await holder.cash()).toBe(usd(60) + shares);
  expect((await history()).map(({ type, author }) => [type, author])).toEqual([
    ['ruled', first.user.handle],
    ['ruled', second.user.handle],
  ]);
});

test('an objection holds a ruling until another operator decides', async () => {
  const { holder, market, first, second, send, dispute, accept, after } = await scene();
  await send(first, { outcome: 'NO' });
  expect((await refusal(accept(holder))).code).toBe('not_proposed');

  await dispute(holder);

  expect((await after(DAY)).status).toBe('disputed');
  for (const result of [{ outcome: 'NO' }, { payouts: [0.001, 0.999] }, { reject: true }]) {
    expect((await refusal(send(first, result))).status).toBe(403);
  }
  const stakes = { marketId: market.id };
  expect((await first.call('GET /api/operator/markets/:marketId/stakes', stakes)).isRecused).toBe(
    true,
  );
  expect((await send(second, { outcome: 'NO' })).status).toBe('resolved');
});

test('overruling an objection does not cut the wait short', async () => {
  const { holder, first, second, send, dispute, after, eligibility } = await scene();
  await send(first, { outcome: 'NO' });
  await dispute(holder);

  expect((await send(second, { outcome: 'NO' })).status).toBe('proposed');
  await dispute(holder);
  expect((await eligibility(holder)).dispute).toBe('heard');
  expect((await after(HOUR)).status).toBe('resolved');
});

test('one whose dispute was overruled cannot object again, but another holder can', async () => {
  const { holder, market, propose, send, dispute, after, history } = await heldMarket(hunch);
  const other = await hunch.signUp({ cash: usd(5) });
  await other.buy(market, { amount: 5 });
  await after(2 * HOUR);
  await propose({ outcome: 'NO' });
  await dispute(holder);

  await send(await hunch.operator(), { outcome: 'NO' });

  expect((await refusal(dispute(holder))).code).toBe('dispute_closed');
  await dispute(other);
  expect((await after(DAY)).status).toBe('disputed');
  expect((await history()).map(({ type }) => type)).toEqual([
    'proposed',
    'disputed',
    'ruled',
    'disputed',
  ]);
});

test('an operator who holds shares gets neither the short wait nor the last word', async () => {
  const { holder, market, propose, send, dispute, after } = await heldMarket(hunch);
  const [interested, neutral] = [await newOperator(hunch, usd(5)), await hunch.operator()];
  await interested.buy(market, { outcome: 'NO', amount: 5 });
  await after(2 * HOUR);
  await propose({ outcome: 'NO' });
  await dispute(holder);

  expect(hoursToWait(await send(interested, { outcome: 'NO' }))).toBe(24);
  await dispute(holder);
  expect(hoursToWait(await send(neutral, { payouts: [0.1, 0.9] }))).toBe(1);
  await dispute(holder);
  await after(HOUR);
  expect(hoursToWait(await send(interested, { payouts: [0.1, 0.9] }))).toBe(24);
});

test("on an operator's own market the window is real, and a sole operator decides objections", async () => {
  const own = await ownHunch({ env });
  const [market, holder] = await Promise.all([own.openMarket(), own.signUp({ cash: usd(5) })]);
  await holder.buy(market, { amount: 5 });
  const { dispute, after } = resultOf(own, market);

  const ruled = await own.resolve(market, { outcome: 'NO' });

  expect(ruled.proposal).toMatchObject({ longWait: 'own_stake', operator: market.creator.handle });
  expect((await after(DAY - MINUTE)).status).toBe('proposed');
  await dispute(holder);
  expect((await after(HOUR)).status).toBe('disputed');
  expect((await own.resolve(market, { outcome: 'NO' })).status).toBe('resolved');
});

test('a ruling against the feed waits the whole window, and the feed cannot replace it', async () => {
  const game = feedGame({ kickoff: hoursOn(hunch, 2) });
  const market = (await feed.publish(hunch, game)).market!;
  const [away, home] = market.outcomes.map(({ id }) => ({ outcome: id }));
  await feed.publish(hunch, game, { status: 'FINAL', score: [21, 27] });

  expect(hoursToWait(await hunch.resolve(market, away!))).toBe(24);
  expect(hoursToWait(await hunch.resolve(market, home!))).toBe(1);
  await hunch.resolve(market, { reject: true });
  const ruled = await hunch.resolve(market, away!);

  expect(ruled.proposal?.longWait).toBe('against_feed');
  const corrected = await feed.publish(hunch, game, { score: [21, 28] });
  expect(corrected.market?.proposal).toEqual(ruled.proposal);
});

test('withdrawing a ruling does not reopen a game that has begun meanwhile', async () => {
  const game = feedGame({ kickoff: hoursOn(hunch, 2) });
  const market = (await feed.publish(hunch, game)).market!;
  await hunch.resolve(market, { payouts: [0.5, 0.5] });
  await feed.publish(hunch, game, { status: 'IN_PROGRESS', score: [7, 0] });
  expect((await hunch.resolve(market, { reject: true })).status).toBe('closed');
});

test('a halt and downtime extend the wait, and a ruling can be withdrawn', async () => {
  const { market, first, send, after } = await scene();
  const onMarket = { marketId: market.id, reason };
  await send(first, { outcome: 'NO' });
  await first.call('POST /api/operator/markets/:marketId/halt', onMarket);
  await after(DAY);
  await first.call('POST /api/operator/markets/:marketId/resume', onMarket);
  await hunch.stop();
  hunch.advanceClock(DAY);
  await hunch.start();

  expect((await after(50 * MINUTE)).status).toBe('proposed');
  expect(await send(first, { reject: true })).toMatchObject({ status: 'closed', proposal: null });
});

test('several proposals are confirmed at once, and each that must not be says why', async () => {
  const all = await Promise.all([1, 2, 3, 4].map(() => heldMarket(hunch)));
  const [plain, voided, disputed, amended] = all;
  hunch.advanceClock(2 * HOUR);
  const proposals = [];
  for (const each of all) {
    const { proposal } = await each.propose(each === voided ? { void: true } : { outcome: 'NO' });
    proposals.push({ marketId: each.market.id, proposalId: proposal!.id });
  }
  const operator = await hunch.operator();
  await disputed!.dispute(disputed!.holder);
  await operator.call('PATCH /api/markets/:marketId', {
    marketId: amended!.market.id,
    rules: 'New.',
    reason,
  });

  const answers = await operator.call('POST /api/operator/confirmations', { proposals, reason });

  expect(answers.map(({ error }) => error?.code)).toEqual([
    undefined,
    'forbidden',
    'forbidden',
    'not_proposed',
  ]);
  expect((await plain!.look()).proposal).toMatchObject({
    proposedBy: 'operator',
    evidence: reason,
  });
  expect((await plain!.after(HOUR)).status).toBe('resolved');
  const { handle } = plain!.creator.user;
  expect(await operator.call('GET /api/creators/:handle', { handle })).toMatchObject({ stood: 1 });
});

test('a provider is a holder: they are told, and a result waits for their acceptance', async () => {
  const { holder, market, propose, accept, after, look } = await heldMarket(hunch);
  const provider = await hunch.signUp({ cash: usd(50) });
  const prices = (await look()).outcomes.map(({ probability }) => probability);
  const provision = { marketId: market.id, id: 'pool', amount: '50', prices };
  await provider.call('POST /api/markets/:marketId/liquidity', provision);
  // Until someone trades, a provision is complete sets, which no result can hurt.
  await holder.buy(market, { amount: 30 });
  await after(2 * HOUR);

  expect((await propose({ outcome: 'YES' })).status).toBe('proposed');

  await expect.poll(() => noticesOf(provider, 'proposal')).toHaveLength(1);
  expect((await accept(holder)).status).toBe('proposed');
  expect((await accept(provider)).status).toBe('resolved');
});

test('an operator sees what each holder is paid by each winner, the pool included', async () => {
  const { creator, holder, market, shares, first } = await scene();
  const stakes = await first.call('GET /api/operator/markets/:marketId/stakes', {
    marketId: market.id,
  });

  expect(stakes).toMatchObject({ hasOwnStake: false, others: { count: 0 } });
  expect(stakes.holders).toEqual([
    {
      handle: creator.user.handle,
      isCreator: true,
      isProvider: true,
      ifWins: [toDecimal(usd(140) - shares), '140'],
      cost: '100',
    },
    {
      handle: holder.user.handle,
      isCreator: false,
      isProvider: false,
      ifWins: [toDecimal(shares), '0'],
      cost: '40',
    },
  ]);
});
