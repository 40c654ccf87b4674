import { describe, expect, onTestFinished, test } from 'vitest';
import { marketCommand } from '../../exchange/index.ts';
import { EDITOR } from '../../exchange/market-draft.ts';
import { ALWAYS_HEARD_STAKE, MAX_COUNTED_DISPUTES } from '../../shared/markets/results.ts';
import { fromDecimal, toDecimal } from '../../shared/money.ts';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import { PASSWORD, refusal, usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { expectNotices, noticesOf } from '../../testing/inbox.ts';
import { Listener } from '../../testing/listener.ts';
import { heldMarket, resultOf, trust } from '../../testing/results.ts';
import { operatorActions } from '../controls/index.ts';
import { setStopped } from '../controls/trading-controls.ts';

const hunch = useHunch({ env: { HUNCH_DISPUTE_SECONDS: '3600', HUNCH_STOP_HOLD_SECONDS: '0' } });
const reason = 'Checked.';

async function ended() {
  const scene = await heldMarket(hunch);
  await scene.after(2 * HOUR);
  return scene;
}

const recordOf = ({ user: { handle } }: Trader) =>
  hunch.visitor.call('GET /api/creators/:handle', { handle });

async function amend(marketId: string, fields: object) {
  const operator = await hunch.operator();
  return operator.call('PATCH /api/markets/:marketId', { marketId, reason, ...fields });
}

describe('acceptance', () => {
  test('a creator who buys No until it leads is paid nothing without the trader', async () => {
    const [creator, trader] = await Promise.all(
      [5_000, 500].map((dollars) => hunch.signUp({ cash: usd(dollars) })),
    );
    const market = await creator!.createMarket({ endDate: hunch.timeIn(2 * DAY) });
    const { send, accept, after } = resultOf(hunch, market);
    const { filledShares } = await trader!.buy(market, { amount: 500 });
    await creator!.buy(market, { outcome: 'NO', amount: 4_000 });
    await after(2 * DAY);

    const { proposal } = await send(creator!, { outcome: 'NO' });

    expect(proposal).toMatchObject({
      automatic: false,
      finalAt: null,
      unacceptedLoss: filledShares,
    });
    expect((await after(3 * DAY)).status).toBe('proposed');
    expect(await creator!.cash()).toBe(0n);
    await expectNotices(trader!, 'proposal', [
      { title: 'Result proposed: No', proposalId: proposal!.id },
    ]);

    const final = await accept(trader!);
    expect(final.resolution).toMatchObject({ decidedBy: 'creator', operator: null });
    expect(await accept(trader!)).toEqual(final);
    expect(await creator!.cash()).toBe(usd(5_500));
    expect(await recordOf(creator!)).toMatchObject({ stood: 1, overturned: 0, trusted: false });
  });

  test('a result by which nobody else loses is final at once', async () => {
    const { holder, shares, propose } = await ended();
    expect((await propose({ outcome: 'YES' })).status).toBe('resolved');
    expect(await holder.cash()).toBe(usd(60) + shares);
  });

  test("small losses add up, and the creator's other accounts accept only their own", async () => {
    const { creator, holder, market, propose, accept, after } = await heldMarket(hunch);
    const [ann, bob, winner] = await Promise.all(
      [1, 2, 3].map(() => hunch.signUp({ cash: usd(9) })),
    );
    await Promise.all([ann!, bob!].map((small) => small.buy(market, { shares: 0.6 })));
    await winner!.buy(market, { outcome: 'NO', shares: 10 });
    await creator.buy(market, { shares: 500 });
    await after(2 * HOUR);
    await propose({ outcome: 'NO' });

    await Promise.all([accept(holder), accept(holder), accept(winner!)]);

    expect((await refusal(accept(creator))).status).toBe(403);
    expect((await refusal(accept(await hunch.signUp()))).status).toBe(403);
    expect(await after(DAY)).toMatchObject({
      status: 'proposed',
      proposal: { unacceptedLoss: '1.2' },
    });
    expect((await accept(ann!)).status).toBe('resolved');
  });

  test('a holder who wins a little loses what the best other winner would pay more', async () => {
    const [creator, holder] = await Promise.all([1, 2].map(() => hunch.signUp({ cash: usd(200) })));
    const outcomes = ['A', 'B', 'C'].map((name) => ({ name }));
    const market = await creator!.createMarket({
      outcomes,
      liquidity: 100,
      endDate: hunch.timeIn(HOUR),
    });
    await holder!.buy(market, { outcome: 'A', shares: 5 });
    await holder!.buy(market, { outcome: 'C', position: 'no', shares: 10 });
    await holder!.buy(market, { outcome: 'B', shares: 40 });
    const { send, after } = resultOf(hunch, market);
    await after(HOUR);
    expect((await send(creator!, { outcome: 'A' })).proposal?.unacceptedLoss).toBe('35');
  });

  test('a void is not final by acceptance or by trust', async () => {
    const { creator, holder, propose, accept, after } = await ended();
    await trust(hunch, creator);
    await propose({ void: true });
    await accept(holder);
    expect(await after(DAY)).toMatchObject({ status: 'proposed', proposal: { automatic: false } });
  });

  test('an acceptance dies with its proposal, so accepting and then trading gains nothing', async () => {
    const { holder, market, propose, accept, after } = await heldMarket(hunch);
    const first = (await propose({ outcome: 'NO' })).proposal!;
    expect((await accept(holder)).status).toBe('proposed');
    await hunch.resolve(market, { reject: true });
    await holder.buy(market, { amount: 50 });
    await after(2 * HOUR);

    await propose({ outcome: 'NO' });

    expect((await accept(holder, first.id)).status).toBe('proposed');
    expect((await refusal(accept(holder, 'another'))).code).toBe('not_proposed');
  });

  test('an amendment ends acceptances and restarts the window, and the end date stays', async () => {
    const { holder, market, shares, propose, accept, after, eligibility } = await heldMarket(hunch);
    const before = (await propose({ outcome: 'NO' })).proposal!;
    await accept(holder);
    await after(50 * MINUTE);

    const { proposal } = await amend(market.id, { rules: 'By the gauge in the park.' });

    expect(proposal).toMatchObject({ unacceptedLoss: toDecimal(shares), automatic: false });
    expect(
      Date.parse(proposal!.windowEndsAt) - Date.parse(before.windowEndsAt),
    ).toBeGreaterThanOrEqual(50 * MINUTE);
    await after(50 * MINUTE);
    expect(await eligibility(holder)).toMatchObject({ acceptance: 'allowed', dispute: 'allowed' });
    const moving = amend(market.id, { endDate: hunch.timeIn(DAY) });
    expect((await refusal(moving)).code).toBe('already_proposed');
    expect(await after(DAY)).toMatchObject({ status: 'proposed', endDate: market.endDate });
  });
});

describe('trust', () => {
  test("a trusted creator's result is final after the window, across a restart", async () => {
    const { creator, propose, after, look } = await ended();
    await trust(hunch, creator);

    expect((await propose({ outcome: 'NO' })).proposal?.automatic).toBe(true);
    expect((await after(HOUR / 2)).status).toBe('proposed');
    await hunch.restart();
    hunch.advanceClock(HOUR / 2);

    await expect.poll(() => creator.cash()).toBe(usd(1040));
    expect((await look()).resolution).toMatchObject({
      decidedBy: 'creator',
      evidence: 'The gauge.',
    });
  });

  test("one holder's acceptance after the window does not stand in for a removed mark", async () => {
    const { creator, market, propose, accept, after } = await heldMarket(hunch);
    const accomplice = await hunch.signUp({ cash: usd(5) });
    await accomplice.buy(market, { amount: 5 });
    await after(2 * HOUR);
    await trust(hunch, creator);
    await propose({ outcome: 'NO' });
    await trust(hunch, creator, false);
    hunch.advanceClock(2 * HOUR);

    expect((await accept(accomplice)).status).toBe('proposed');
  });

  test.each(['removed', 'suspended', 'given late'])(
    'a mark that is %s pays nothing',
    async (how) => {
      const { creator, propose, after } = await ended();
      if (how !== 'given late') await trust(hunch, creator);
      await propose({ outcome: 'NO' });

      if (how === 'suspended') await hunch.deps.ledger.submit(setStopped(creator.user.id, true));
      else await trust(hunch, creator, how === 'given late');

      expect(await after(DAY)).toMatchObject({
        status: 'proposed',
        proposal: { automatic: false },
      });
    },
  );

  test('proposing early does not use up the window before the result can be known', async () => {
    const { creator, holder, propose, after, eligibility } = await heldMarket(hunch);
    await trust(hunch, creator);
    await propose({ outcome: 'NO' });

    expect(await after(2 * HOUR)).toMatchObject({
      status: 'proposed',
      proposal: { automatic: true },
    });
    expect((await eligibility(holder)).dispute).toBe('allowed');
    expect((await after(HOUR)).status).toBe('resolved');
  });
});

describe('an early proposal', () => {
  test('stops trading; its rejection reopens the market, and there is no second pause', async () => {
    const { creator, holder, market, propose, after, history } = await heldMarket(hunch);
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

    const reopened = await hunch.resolve(market, { reject: true });

    expect(reopened).toMatchObject({ status: 'active', proposal: null, endDate: market.endDate });
    expect((await holder.buy(market, { amount: 1 })).status).toBe('filled');
    expect((await refusal(hunch.resolve(market, { reject: true }))).code).toBe('not_proposed');
    expect((await refusal(propose({ outcome: 'YES' }))).code).toBe('already_proposed');
    expect(await history()).toMatchObject([
      { type: 'proposed', author: creator.user.handle, reason: 'The gauge.' },
      { type: 'rejected', role: 'operator', reason: 'As reported by the source.' },
    ]);
    for (const told of [creator, holder]) {
      await expect
        .poll(async () => (await noticesOf(told, 'proposal'))[0])
        .toMatchObject({
          title: 'Result rejected: No',
          body: 'Trading has reopened. Reason: As reported by the source.',
        });
    }
    await after(2 * HOUR);
    expect((await propose({ outcome: 'YES' })).status).toBe('resolved');
    expect(await recordOf(creator)).toMatchObject({ stood: 0, overturned: 1 });
  });

  test('lapses a day after its window, disputed or not, and stops sleep and wake', async () => {
    const { creator, holder, market, propose, dispute, after } = await heldMarket(hunch, 9 * DAY);
    const terms = {
      marketId: market.id,
      outcome: 'YES',
      kind: 'stop_loss',
      triggerPrice: 0.5,
    } as const;
    for (const id of ['kept', 'dropped']) await holder.call('POST /api/stops', { id, ...terms });
    const stop = () => holder.call('GET /api/stops/:id', { id: 'kept' });

    expect((await propose({ outcome: 'NO' })).proposal?.lapsesAt).not.toBeNull();
    await dispute(holder);
    await holder.call('DELETE /api/stops/:id', { id: 'dropped' });
    await hunch.restart();
    expect((await after(DAY + HOUR - MINUTE)).status).toBe('disputed');
    hunch.advanceClock(2 * MINUTE);

    await expect
      .poll(async () => (await noticesOf(holder, 'proposal'))[0]?.title)
      .toBe('Proposal lapsed: No');
    expect((await refusal(propose({ outcome: 'NO' }))).code).toBe('already_proposed');
    expect((await stop()).status).toBe('open');
    expect((await holder.call('GET /api/stops/:id', { id: 'dropped' })).cancelReason).toBe(
      'requested',
    );
    await creator.buy(market, { outcome: 'NO', amount: 42 });
    await expect.poll(async () => (await stop()).status).toBe('fired');
    expect(await recordOf(creator)).toMatchObject({ stood: 0, overturned: 0 });
  });

  test('that everyone has accepted is final at the end date, and no sooner', async () => {
    const { holder, market, propose, accept, after } = await heldMarket(hunch);
    await propose({ outcome: 'NO' });
    expect((await accept(holder)).proposal?.finalAt).toBe(market.endDate);
    expect((await after(2 * HOUR - MINUTE)).status).toBe('proposed');
    expect((await after(MINUTE)).status).toBe('resolved');
  });

  test('leaves the market closed if it is rejected after the end date', async () => {
    const { market, propose, after } = await heldMarket(hunch);
    await propose({ outcome: 'NO' });
    await after(3 * HOUR);
    expect((await hunch.resolve(market, { reject: true })).status).toBe('closed');
  });
});

test('a suspended creator cannot propose', async () => {
  const { creator, propose } = await heldMarket(hunch);
  await hunch.deps.ledger.submit(setStopped(creator.user.id, true));
  expect((await refusal(propose({ outcome: 'YES' }))).code).toBe('account_suspended');
});

test("format 2's proposal of the leading outcome, about to pay, waits under today's rules", async () => {
  const { holder, market, propose, accept, after, eligibility } = await heldMarket(hunch);
  await after(2 * HOUR);
  await propose({ outcome: 'NO' });
  await hunch.running!.stopJobs();
  onTestFinished(() => hunch.restart());
  await hunch.deps.ledger.submit(
    marketCommand('store_as_format_2', market.id, (draft) => {
      const { role, early, losses, ...released } = draft.row.proposal!;
      draft[EDITOR].set({ proposal: { ...released, automatic: true } });
      return undefined;
    }),
  );

  expect(await after(HOUR)).toMatchObject({ status: 'proposed', proposal: { automatic: false } });
  await after(59 * MINUTE);
  expect((await eligibility(holder)).dispute).toBe('allowed');
  expect((await after(DAY)).status).toBe('proposed');
  expect((await accept(holder)).status).toBe('resolved');
});

describe('a dispute', () => {
  test('holds the result until an operator rules, whatever is accepted', async () => {
    const { creator, holder, market, propose, accept, dispute, after, eligibility } = await ended();
    expect((await refusal(dispute(holder))).code).toBe('dispute_closed');
    await trust(hunch, creator);
    await propose({ outcome: 'NO' });
    expect((await refusal(dispute(await hunch.signUp()))).status).toBe(403);
    expect((await eligibility(holder)).dispute).toBe('allowed');

    const made = await dispute(holder);

    expect(await dispute(holder)).toEqual(made);
    expect(made.author).toBe(holder.user.handle);
    const marketId = market.id;
    expect(await holder.call('GET /api/markets/:marketId/disputes', { marketId })).toEqual([
      { ...made, author: null },
    ]);
    await accept(holder);
    expect(await after(2 * HOUR)).toMatchObject({
      status: 'disputed',
      proposal: { disputeCount: 1 },
    });
    await expectNotices(creator, 'proposal', [
      { title: 'Result disputed: No', body: 'An operator will decide. Reason: It rained.' },
    ]);

    const { user } = await hunch.operator();
    const { resolution } = await hunch.resolve(market, { void: true });
    expect(resolution).toMatchObject({
      kind: 'void',
      decidedBy: 'operator',
      operator: user.handle,
    });
    expect(
      await operatorActions.model(hunch.deps.db).find({ target: marketId }).lean(),
    ).toMatchObject([
      { operatorId: user.id, action: 'resolve_market', reason: resolution!.evidence },
    ]);
    expect(await recordOf(creator)).toMatchObject({ stood: 0, overturned: 1 });
  });

  test('after the window is too late', async () => {
    const { holder, propose, dispute, after } = await ended();
    await propose({ outcome: 'NO' });
    await after(HOUR + 1);
    expect((await refusal(dispute(holder))).code).toBe('dispute_closed');
  });

  test('is limited by the count of those open and failed, but never where much is at stake', async () => {
    const [creator, holder] = await Promise.all([1, 2].map(() => hunch.signUp({ cash: usd(500) })));
    async function proposed(amount = '1') {
      const market = await creator!.createMarket({ liquidity: 10, endDate: hunch.timeIn(HOUR) });
      await holder!.buy(market, { amount });
      const result = resultOf(hunch, market);
      await result.send(creator!, { outcome: 'NO' });
      return { market, ...result };
    }
    const all = await Promise.all(
      Array.from({ length: MAX_COUNTED_DISPUTES + 1 }, () => proposed()),
    );
    const [won, lost] = [all[0]!, all[1]!];
    const last = all.pop()!;
    await Promise.all(all.map(({ dispute }) => dispute(holder!)));
    await hunch.resolve(lost.market, { outcome: 'NO' });

    expect((await refusal(last.dispute(holder!))).code).toBe('limit_reached');
    expect((await last.eligibility(holder!)).dispute).toBe('at_limit');
    await hunch.resolve(won.market, { outcome: 'YES' });
    await last.dispute(holder!);
    const large = await proposed(toDecimal(ALWAYS_HEARD_STAKE + fromDecimal('1')));
    await large.dispute(holder!);
    await hunch.resolve(large.market, { outcome: 'YES' });
    expect((await refusal((await proposed()).dispute(holder!))).code).toBe('limit_reached');

    hunch.advanceClock(30 * DAY);
    for (const trader of [creator!, holder!]) {
      await trader.call('POST /api/auth/login', { email: trader.user.email, password: PASSWORD });
    }
    expect((await (await proposed()).dispute(holder!)).reason).toBe('It rained.');
  });
});
