import { expect, test } from 'vitest';
import type { Input } from '../../shared/client/http.ts';
import { fromDecimal } from '../../shared/money.ts';
import { HOUR, WEEK } from '../../shared/time.ts';
import { ownHunch, refusal, usd, useHunch, type TestHunch } from '../../testing/hunch.ts';
import { Listener } from '../../testing/listener.ts';
import { operatorActions } from '../controls/index.ts';
import { setStopped } from '../controls/trading-controls.ts';
import { tendMarket } from './commands.ts';

const env = { HUNCH_DISPUTE_SECONDS: '3600' };
const shared = useHunch({ env });

type Ruling = Omit<Input<'POST /api/markets/:marketId/resolution'>, 'marketId'>;

/** A creator's market that ends in two hours, in which a holder has made YES the favourite. */
async function setUp(hunch: TestHunch = shared) {
  const creator = await hunch.signUp({ cash: usd(1000) });
  const holder = await hunch.signUp({ cash: usd(100) });
  const market = await creator.createMarket({ liquidity: 100, endDate: hunch.timeIn(2 * HOUR) });
  const marketId = market.id;
  const shares = fromDecimal((await holder.buy(market, { amount: 40 })).filledShares);
  return {
    creator,
    holder,
    market,
    shares,
    propose: (ruling: Ruling) =>
      creator.call('POST /api/markets/:marketId/resolution', {
        marketId,
        evidence: 'The gauge.',
        ...ruling,
      }),
    dispute: (by = holder) =>
      by.call('POST /api/markets/:marketId/disputes', { marketId, reason: 'It rained.' }),
    standing: () => holder.call('GET /api/markets/:marketId/resolution', { marketId }),
    /** The market after so long, once all that is due has been done. */
    after: async (milliseconds: number) => {
      hunch.advanceClock(milliseconds);
      await hunch.deps.ledger.submit(tendMarket({ _id: marketId, status: 'proposed' }));
      return holder.call('GET /api/markets/:marketId', { marketId });
    },
  };
}

test('the favourite, proposed after the end, becomes final by itself, across a restart', async () => {
  const hunch = await ownHunch({ env });
  const { holder, market, shares, propose, after } = await setUp(hunch);
  await after(2 * HOUR);

  expect(await propose({ outcome: 'YES' })).toMatchObject({
    status: 'proposed',
    proposal: { automatic: true, payouts: ['1', '0'], evidence: 'The gauge.' },
  });
  expect((await after(HOUR / 2)).status).toBe('proposed');
  await hunch.restart();
  hunch.advanceClock(HOUR / 2);

  await expect.poll(() => holder.cash()).toBe(usd(60) + shares);
  const { resolution } = await holder.call('GET /api/markets/:marketId', { marketId: market.id });
  expect(resolution).toMatchObject({
    decidedBy: 'creator',
    operator: null,
    evidence: 'The gauge.',
  });
  expect(await hunch.audit()).toEqual([]);
});

test.each([
  ['before the end date', 0, { outcome: 'YES' }],
  ['for an upset', 2 * HOUR, { outcome: 'NO' }],
  ['to void', 2 * HOUR, { void: true }],
])('a proposal %s waits for an operator', async (_, wait, ruling) => {
  const { propose, after } = await setUp();
  await after(wait);

  expect((await propose(ruling)).proposal?.automatic).toBe(false);
  expect((await after(2 * HOUR)).status).toBe('proposed');
});

test('a push in the last minutes does not make an outcome the leader', async () => {
  const { creator, market, propose, after, standing } = await setUp();
  await after(2 * HOUR - 120_000);
  const { filledShares } = await creator.buy(market, { outcome: 'NO', amount: 800 });
  await after(120_000);

  expect((await propose({ outcome: 'NO' })).proposal?.automatic).toBe(false);
  expect(await standing()).toMatchObject({
    leadingOutcomeId: market.outcomes[0]!.id,
    proposerPositions: [{ outcomeId: market.outcomes[1]!.id, shares: filledShares }],
  });
});

test('a proposal stops trading and tells holders; its rejection reopens the market', async () => {
  const { holder, market, propose } = await setUp();
  await holder.buy(market, { shares: 10, limitPrice: 0.1 });
  const listener = await Listener.connect(holder);

  const proposed = await propose({ outcome: 'NO' });

  expect(await propose({ outcome: 'NO' })).toEqual(proposed);
  expect((await refusal(propose({ void: true }))).code).toBe('already_proposed');
  expect((await refusal(propose({ reject: true }))).status).toBe(403);
  expect((await refusal(holder.buy(market, { amount: 1 }))).code).toBe('market_closed');
  expect(await holder.funds()).toEqual({ cash: usd(60), reserved: 0n });
  expect(await holder.call('GET /api/portfolio/proposals')).toEqual([proposed]);
  expect(await listener.heard('market_updated')).toMatchObject({ status: 'proposed' });

  const reopened = await shared.resolve(market, { reject: true });

  expect(reopened).toMatchObject({ status: 'active', proposal: null, endDate: market.endDate });
  expect((await holder.buy(market, { amount: 1 })).status).toBe('filled');
  expect((await refusal(shared.resolve(market, { reject: true }))).code).toBe('not_proposed');
});

test('a suspended creator cannot propose', async () => {
  const { creator, propose } = await setUp();
  await shared.deps.ledger.submit(setStopped(creator.user.id, true));
  expect((await refusal(propose({ outcome: 'YES' }))).code).toBe('account_suspended');
});

test('a rejection after the end date leaves the market closed', async () => {
  const { market, propose, after } = await setUp();
  await propose({ outcome: 'NO' });
  await after(3 * HOUR);
  expect((await shared.resolve(market, { reject: true })).status).toBe('closed');
});

test('a dispute holds the result until an operator rules, and the ruling is logged', async () => {
  const { holder, market, propose, dispute, after, standing } = await setUp();
  expect((await refusal(dispute())).code).toBe('dispute_closed');
  await after(2 * HOUR);
  await propose({ outcome: 'YES' });
  expect((await refusal(dispute(await shared.signUp()))).status).toBe(403);
  expect((await standing()).dispute).toBe('allowed');

  const made = await dispute();

  expect(await dispute()).toEqual(made);
  expect(made.author).toBe(holder.user.handle);
  expect(await holder.call('GET /api/markets/:marketId/disputes', { marketId: market.id })).toEqual(
    [made],
  );
  expect(await after(2 * HOUR)).toMatchObject({
    status: 'disputed',
    proposal: { disputeCount: 1 },
  });

  const { user } = await shared.operator();
  const { resolution } = await shared.resolve(market, { void: true });
  expect(resolution).toMatchObject({ kind: 'void', decidedBy: 'operator', operator: user.handle });
  expect(
    await operatorActions.model(shared.deps.db).find({ target: market.id }).lean(),
  ).toMatchObject([
    { operatorId: user.id, action: 'resolve_market', reason: resolution!.evidence },
  ]);
});

test('a dispute after the window is too late', async () => {
  const { propose, dispute, after } = await setUp();
  await propose({ outcome: 'NO' });
  await after(HOUR + 1);
  expect((await refusal(dispute())).code).toBe('dispute_closed');
});

test('one whose dispute failed waits a week; one who was right does not', async () => {
  const hunch = await ownHunch({ env });
  const holder = await hunch.signUp({ cash: usd(10) });
  async function proposedMarket() {
    const made = await setUp(hunch);
    await holder.buy(made.market, { amount: 1 });
    await made.propose({ outcome: 'NO' });
    return made;
  }

  for (const outcome of ['YES', 'NO']) {
    const { market, dispute } = await proposedMarket();
    await dispute(holder);
    await hunch.resolve(market, { outcome });
  }

  expect((await refusal((await proposedMarket()).dispute(holder))).code).toBe('dispute_cooldown');
  hunch.advanceClock(WEEK);
  expect((await (await proposedMarket()).dispute(holder)).reason).toBe('It rained.');
});
