import assert from 'node:assert/strict';
import fc from 'fast-check';
import { test } from 'vitest';
import { isRefusal } from '../shared/errors.ts';
import { ONE, sum } from '../shared/money.ts';
import { sellAll, STARTING_CASH, type NaiveExchange } from '../testing/naive-exchange.ts';
import { exactWorth, UNIT } from '../testing/naive-pool.ts';
import {
  magnitudes,
  open,
  openings,
  play,
  runs,
  scenarios,
  TRADERS,
} from '../testing/naive-traders.ts';
import { checkMarket, resolveMarket, type Effects } from './index.ts';

const ACCOUNTS = [...TRADERS, 'funder'];
const moneyOf = (venue: NaiveExchange, id: string) =>
  venue.gain(id) + venue.balance(`reserved:${id}`);

function assertConserved(venue: NaiveExchange) {
  const { core, orders } = venue.stored();
  assert.equal(venue.balance('market:m'), core.collateral);
  assert.equal(sum(ACCOUNTS.map((id) => moneyOf(venue, id))) + core.collateral, 0n);
  for (const id of TRADERS) {
    const own = orders.filter((order) => order.accountId === id);
    assert.equal(venue.balance(`reserved:${id}`), sum(own.map((order) => order.reservedCash)));
  }
}

test('money is conserved, and reserved cash is that of the open orders', () => {
  fc.assert(
    fc.property(scenarios(), (scenario) => {
      const venue = open(scenario);
      for (const move of scenario.moves) {
        play(venue, move);
        assertConserved(venue);
      }
    }),
    runs(100),
  );
});

test('a market holds exactly what it owes, whichever outcome wins', () => {
  fc.assert(
    fc.property(scenarios(), (scenario) => {
      const venue = open(scenario);
      for (const move of scenario.moves) {
        play(venue, move);
        const { core, holdings } = venue.stored();
        core.reserves.forEach((reserve, winner) => {
          const winners = holdings.filter((h) => (h.outcome === winner) === (h.position === 'yes'));
          const funder = sum(core.provisions.map(({ spareShares }) => spareShares[winner]!));
          assert.ok(reserve >= 0n && funder >= 0n);
          assert.equal(sum(winners.map((h) => h.shares)) + reserve + funder, core.collateral);
        });
        assert.equal(sum(venue.prices()), ONE);
        assert.deepEqual(checkMarket(venue.market), []);
      }
    }),
    runs(100),
  );
});

test('no order lowers the exact worth of the pool, or leaves it more than rounding', () => {
  fc.assert(
    fc.property(scenarios(), (scenario) => {
      const venue = open(scenario);
      const { core } = venue.market;
      const floatError = (core.liquidityParameter * BigInt(core.reserves.length + 16)) >> 50n;
      let worth = exactWorth(core);
      assert.ok(worth >= 0n);
      for (const move of scenario.moves) {
        const legs = play(venue, move).effects?.trades.length;
        if (!legs) continue;
        const gain = exactWorth(core) - worth;
        assert.ok(gain > -(UNIT >> 64n), 'the pool lost');
        assert.ok(gain <= BigInt(legs) * (2n + floatError) * UNIT, `the pool kept ${gain / UNIT}`);
        worth += gain;
      }
    }),
    runs(120),
  );
});

test('a trader alone with the pool never ends ahead, however small the trades', () => {
  const trades = fc.record({
    outcome: fc.nat(2),
    position: fc.constantFrom('yes', 'no'),
    side: fc.constantFrom('buy', 'sell', 'sell'),
    size: fc.oneof(magnitudes(0, 2), magnitudes(0, 5), magnitudes(4, 15)),
    byAmount: fc.boolean(),
  });
  fc.assert(
    fc.property(openings(), fc.array(trades, { maxLength: 100, size: 'max' }), (opening, list) => {
      const venue = open({ opening });
      for (const { outcome, position, side, size, byAmount } of list) {
        venue.attempt('a', {
          outcome: outcome % opening.prices.length,
          position,
          side,
          size: byAmount ? { amount: size } : { shares: size },
        });
      }
      for (const { outcome, position } of venue.stored().holdings) {
        assert.ok(!isRefusal(venue.attempt('a', sellAll({ outcome, position }))));
      }
      assert.equal(venue.market.holdings.size, 0);
      assert.ok(venue.balance('cash:a') <= STARTING_CASH);
    }),
    runs(200),
  );
});

test('statement lines add up to every balance and holding, from opening to the last payout', () => {
  const cuts = fc.array(fc.bigInt(0n, ONE), { minLength: 49, maxLength: 49 });
  fc.assert(
    fc.property(scenarios(), cuts, fc.integer({ min: 1, max: 5 }), (scenario, points, chunk) => {
      const venue = open(scenario);
      const money = new Map([['funder', -scenario.opening.liquidity]]);
      const shares = new Map<number, bigint>();

      function follow({ activity, holdings }: Effects) {
        for (const line of activity) {
          const id = 'holding' in line ? line.holding.accountId : line.accountId;
          const sign = line.type === 'buy' ? -1n : 1n;
          money.set(id, (money.get(id) ?? 0n) + sign * line.amount);
          if (!('holding' in line)) continue;
          const { serial } = line.holding;
          assert.ok(line.shares > 0n && line.amount >= 0n && line.amount <= line.shares);
          assert.ok(holdings.includes(line.holding));
          shares.set(serial, (shares.get(serial) ?? 0n) - sign * line.shares);
        }
        for (const id of ACCOUNTS) assert.equal(money.get(id) ?? 0n, moneyOf(venue, id));
        for (const holding of [...holdings, ...venue.market.holdings]) {
          assert.equal(holding.shares, shares.get(holding.serial));
          assert.equal(holding.settledAt !== null, holding.shares === 0n);
          assert.ok(holding.cost >= 0n && (holding.shares > 0n || holding.cost === 0n));
        }
      }

      for (const move of scenario.moves) {
        const { effects } = play(venue, move);
        if (effects) follow(effects);
      }
      const edges = points
        .slice(0, scenario.opening.prices.length - 1)
        .sort((a, b) => Number(a - b));
      const payouts = [...edges, ONE].map((edge, index) => edge - (edges[index - 1] ?? 0n));
      assert.equal(resolveMarket(venue.market, payouts), undefined);

      for (let done = false; !done;) {
        venue.restart();
        const paid = venue.payOut(chunk);
        done = paid.done;
        follow(paid.effects);
        assertConserved(venue);
        assert.deepEqual(checkMarket(venue.market), []);
      }
      assert.equal(venue.market.core.collateral, 0n);
    }),
    runs(100),
  );
});
