import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { max, min, sum } from '../shared/money.ts';
import {
  buy,
  exchange,
  micros,
  sell,
  sellAll,
  spend,
  type NaiveExchange,
} from '../testing/naive-exchange.ts';
import { open, play, runs, scenarios, TRADERS } from '../testing/naive-traders.ts';
import { checkMarket, planRefunds, resolveMarket, type Holding, type Provision } from './index.ts';
import { emptyProvision } from './provisions.ts';

function declareVoid({ market }: NaiveExchange) {
  assert.equal(
    resolveMarket(
      market,
      market.core.reserves.map(() => 0n),
    ),
    undefined,
  );
}

function refund(venue: NaiveExchange) {
  declareVoid(venue);
  while (!venue.payOut().done);
}

test('a refund conserves money and meets claims in their order, in any chunks and through restarts', () => {
  const steps = fc.array(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.boolean()), { minLength: 1 });
  fc.assert(
    fc.property(scenarios(), steps, (scenario, chunks) => {
      const venue = open(scenario);
      for (const move of scenario.moves) play(venue, move);
      declareVoid(venue);
      venue.release();

      // From the traders' cash, of which the engine knows nothing.
      const { core, holdings } = venue.stored();
      const before = TRADERS.map((id) => venue.gain(id));
      const claims = TRADERS.map((id, index) => {
        const held = holdings.filter(({ accountId }) => accountId === id);
        return min(max(-before[index]!, 0n), sum(held.map(({ cost }) => cost)));
      });
      const plan = planRefunds(core, holdings, venue.netPaid());

      for (let step = 0, done = false; !done; step++) {
        const [size, restarts] = chunks[step % chunks.length]!;
        if (restarts) venue.restart();
        ({ done } = venue.payOut(size));
        assert.deepEqual(checkMarket(venue.market), []);
        assert.equal(venue.balance('market:m'), venue.market.core.collateral);
      }

      assert.equal(sum([...TRADERS, 'funder'].map((id) => venue.gain(id))), 0n);
      const [claimed, shared] = [sum(claims), min(sum(claims), core.collateral)];
      const paid = TRADERS.map((id, index) => venue.gain(id) - before[index]!);
      assert.equal(sum(paid), shared);
      TRADERS.forEach((id, index) => {
        const fair = claimed === 0n ? 0n : (claims[index]! * shared) / claimed;
        const off = paid[index]! - fair;
        assert.ok(paid[index]! <= claims[index]! && off >= 0n && off <= TRADERS.length);
        assert.equal(
          paid[index],
          plan.holders.find(({ accountId }) => accountId === id)?.amount ?? 0n,
        );
      });
    }),
    runs(150),
  );
});

test('profit that an account has taken comes off its claim, even from a holding that has ended', () => {
  const venue = exchange(100);
  venue.place('ann', spend(10));
  venue.place('bob', spend(40));
  venue.place('ann', sellAll());
  expect(venue.gain('ann')).toBeGreaterThan(micros(2));
  venue.place('ann', spend(20));

  refund(venue);

  expect([venue.gain('ann'), venue.gain('bob'), venue.gain('funder')]).toEqual([0n, 0n, 0n]);
});

test('a loss that an account has taken stands, so nobody claims more than they hold', () => {
  const venue = exchange(100);
  venue.place('ann', spend(30));
  venue.place('bob', spend(40, { position: 'no' }));
  venue.place('ann', sellAll());
  const loss = venue.gain('ann');
  venue.place('ann', spend(5));

  refund(venue);

  expect([venue.gain('ann'), venue.gain('bob'), venue.gain('funder')]).toEqual([loss, 0n, -loss]);
});

test("a creator's other accounts take from the creator's own pool, and not from a trader", () => {
  const venue = exchange(1_000, [0.001, 0.999]);
  venue.place('second', spend(150));
  venue.place('third', spend(180));
  venue.place('trader', spend(1_000));
  venue.place('second', sellAll());
  venue.place('third', sellAll());

  refund(venue);

  expect(venue.gain('trader')).toBe(0n);
  expect(sum(['funder', 'second', 'third'].map((id) => venue.gain(id)))).toBe(0n);
});

test("the creator's own shares are refunded after everyone else's", () => {
  const venue = exchange(10);
  venue.place('funder', buy(1_000, 0.5, { position: 'no' }));
  venue.place('second', buy(1_000, 0.5));
  venue.place('second', sell(1_000, 0.9));
  venue.place('trader', buy(1_000, 0.9));

  refund(venue);

  expect(venue.gain('trader')).toBe(0n);
  expect(venue.gain('funder')).toBe(-venue.gain('second'));
  expect(venue.gain('funder')).toBeLessThan(micros(-100));
});

test('providers come after traders and before the creator, and fees are no part of a claim', () => {
  const provision = (providerId: string, dollars: number): Provision => ({
    ...emptyProvision(providerId, 2),
    putIn: micros(dollars),
    liquidity: micros(dollars),
  });
  const provisions = [provision('creator', 100), provision('pat', 300), provision('quin', 120)];
  const held = { accountId: 'ann', cost: micros(103), feesInCost: micros(3) } as Holding;
  const netPaid = new Map([
    ['ann', micros(150)],
    ['quin', micros(-20)],
  ]);
  const amounts = (collateral: number) => {
    const plan = planRefunds({ collateral: micros(collateral), provisions }, [held], netPaid);
    return [...plan.holders, ...plan.provisions].map(({ amount }) => amount);
  };

  expect(amounts(80)).toEqual([80, 0, 0, 0].map(micros));
  expect(amounts(300)).toEqual([100, 0, 150, 50].map(micros));
  expect(amounts(650)).toEqual([100, 150, 300, 100].map(micros));
});

test('the check finds a refund that has paid too much, or out of turn', () => {
  const venue = exchange();
  venue.place('ann', spend(10));
  declareVoid(venue);
  const { core } = venue.market;
  core.collateral = -1n;
  core.provisions = core.provisions.map((each) => ({ ...each, returned: true }));

  expect(checkMarket(venue.market).join()).toMatch(/more than it held.*paid its providers before/);
});
