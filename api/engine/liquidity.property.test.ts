// The promises about money, with fees, several providers and new outcomes all at once.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { test } from 'vitest';
import { isRefusal } from '../shared/errors.ts';
import { abs, ONE, sum } from '../shared/money.ts';
import { NaiveExchange } from '../testing/naive-exchange.ts';
import { exactWorth } from '../testing/naive-pool.ts';
import {
  magnitudes,
  openings,
  orderMoves,
  play,
  requestFor,
  runs,
  TRADERS,
} from '../testing/naive-traders.ts';
import {
  checkMarket,
  feesHeld,
  netPaidIn,
  quoteOrder,
  resolveMarket,
  type Effects,
  type Holding,
} from './index.ts';

const ACCOUNTS = [...TRADERS, 'funder', 'house'];
const providers = fc.constantFrom(...TRADERS, 'funder');

const moves = fc.oneof(
  { weight: 10, arbitrary: orderMoves },
  {
    weight: 2,
    arbitrary: fc.record({
      kind: fc.constant('provide' as const),
      accountId: providers,
      amount: magnitudes(7, 13),
    }),
  },
  fc.record({
    kind: fc.constant('withdraw' as const),
    accountId: providers,
    fraction: fc.oneof(fc.constant(ONE), fc.bigInt(1n, ONE)),
  }),
  fc.record({ kind: fc.constant('split' as const), part: fc.bigInt(1n, 99n) }),
);
const histories = fc.record({
  opening: openings(fc.constantFrom(2, 2, 3, 3, 4, 8)),
  rate: fc.constantFrom(0n, 1n, 20_000n, 70_000n, 100_000n, 100_000n),
  moves: fc.array(moves, { maxLength: 60, size: 'max' }),
});
type History = typeof histories extends fc.Arbitrary<infer Value> ? Value : never;
type Move = History['moves'][number];

const open = ({ opening, rate }: History) =>
  new NaiveExchange(opening.liquidity, opening.prices, rate);

/** The first outcome is the market's Other. */
function make(venue: NaiveExchange, move: Move): Effects | undefined {
  if (move.kind === 'order') return play(venue, move).effects;
  if (move.kind === 'split' && venue.prices().length === 2) return undefined;
  const result =
    move.kind === 'provide'
      ? venue.provide(move.accountId, move.amount)
      : move.kind === 'withdraw'
        ? venue.withdraw(move.accountId, move.fraction)
        : venue.split(0, (venue.prices()[0]! * move.part) / 100n);
  return isRefusal(result) ? undefined : result;
}

const forEachHistory = (cases: number, check: (venue: NaiveExchange, history: History) => void) =>
  fc.assert(
    fc.property(histories, (history) => check(open(history), history)),
    runs(cases),
  );

test('money is conserved, every share is backed and statements add up, to the last payout', () => {
  forEachHistory(100, (venue, history) => {
    const { core } = venue.market;
    const stated = new Map([['funder', -history.opening.liquidity]]);
    const holdings = new Set<Holding>();
    const moneyOf = (id: string) => venue.gain(id) + venue.balance(`reserved:${id}`);
    function check(effects: Effects | undefined) {
      for (const line of effects?.activity ?? []) {
        if ('holding' in line) holdings.add(line.holding);
        const id = 'holding' in line ? line.holding.accountId : line.accountId;
        const sign = line.type === 'buy' || line.type === 'liquidity' ? -1n : 1n;
        assert.ok(line.amount >= 0n);
        stated.set(id, (stated.get(id) ?? 0n) + sign * line.amount);
      }
      for (const id of ACCOUNTS) assert.equal(stated.get(id) ?? 0n, moneyOf(id));
      assert.equal(venue.balance('market:m'), core.collateral + feesHeld(core));
      assert.deepEqual(checkMarket(venue.market), []);
    }

    let pooled = history.opening.liquidity;
    for (const move of history.moves) {
      const effects = make(venue, move);
      check(effects);
      for (const line of effects?.activity ?? []) {
        if (line.type === 'liquidity') pooled += line.amount;
        if (line.type === 'liquidity_return') pooled -= line.amount;
      }
      assert.equal(pooled + sum([...holdings].map(netPaidIn)), core.collateral);
      assert.ok(
        [...holdings].every(({ cost, feesInCost = 0n }) => feesInCost >= 0n && feesInCost <= cost),
      );
      assert.ok(exactWorth(core) >= 0n);
    }

    const promised = ACCOUNTS.map((id) => venue.gainsByResult(id).at(-1));
    resolveMarket(
      venue.market,
      venue.prices().map((_, n, all) => (n === all.length - 1 ? ONE : 0n)),
    );
    check(venue.payOut().effects);
    assert.deepEqual(ACCOUNTS.map(moneyOf), promised);
    assert.equal(venue.balance('market:m'), 0n);
  });
});

test('the quote is the fill, and an amount is met with its fee', () => {
  forEachHistory(100, (venue, history) => {
    for (const move of history.moves) {
      if (move.kind !== 'order') {
        make(venue, move);
        continue;
      }
      const request = requestFor(venue, move);
      const quote = quoteOrder(venue.market, request, venue.now);
      const placed = venue.attempt(request.accountId, request);
      if (isRefusal(placed)) continue;
      const { filledShares: shares, filledAmount: amount, fee = 0n, status } = placed.order;
      assert.deepEqual({ ...quote, shares, amount, fee }, quote);
      assert.ok(
        fee <= (history.rate * shares) / ONE / 4n + BigInt(3 * placed.effects.orders.length + 6),
      );
      if (!('amount' in request.size)) continue;
      assert.ok(amount <= request.size.amount);
      if (request.limitPrice === null && request.side === 'buy') assert.equal(status, 'filled');
    }
  });
});

test('splitting an order saves no fee', () => {
  const cuts = fc.array(fc.bigInt(1n, 999n), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(histories, orderMoves, cuts, (history, move, thousandths) => {
      const [whole, inParts] = [open(history), open(history)];
      for (const venue of [whole, inParts]) for (const each of history.moves) make(venue, each);
      const terms = {
        side: 'buy',
        outcome: move.outcome % whole.prices().length,
        position: move.position,
      } as const;
      const order = (venue: NaiveExchange, shares: bigint) =>
        venue.attempt('e', { ...terms, size: { shares } });
      let left = (whole.market.core.liquidityParameter * BigInt(move.portion ?? 3_000)) / 1_000n;
      const atOnce = order(whole, left);
      const parts = [...thousandths, 1_000n].map((cut) => {
        const shares = (left * cut) / 1_000n;
        left -= shares;
        return order(inParts, shares);
      });
      const placed = parts.flatMap((part) => (isRefusal(part) ? [] : part));
      // A maker's last cent is cancelled once a part has left it, which makes another book.
      const leftDust = placed.some(({ effects }) =>
        effects.orders.some((o) => o.cancelReason === 'dust'),
      );
      if (isRefusal(atOnce) || placed.length < parts.length || leftDust) return;

      const saved = (atOnce.order.fee ?? 0n) - sum(placed.map((part) => part.order.fee ?? 0n));
      const makers = atOnce.effects.orders.length - 1;
      assert.ok(saved <= (makers > 0 ? 1n : 0n), `${saved} saved`);
      assert.ok(saved >= -BigInt(3 * (parts.length + makers)), `${-saved} more`);
    }),
    runs(200),
  );
});

test("a provider's coming or going moves no price, and changes nobody's worth", () => {
  forEachHistory(100, (venue, history) => {
    for (const move of history.moves) {
      const [prices, before] = [venue.prices(), ACCOUNTS.map((id) => venue.gainsByResult(id))];
      if (!make(venue, move) || move.kind === 'order' || move.kind === 'split') continue;
      venue.prices().forEach((price, n) => assert.ok(abs(price - prices[n]!) <= 1n));
      ACCOUNTS.forEach((id, account) => {
        venue.gainsByResult(id).forEach((gain, n) => {
          const change = gain - before[account]![n]!;
          // The creator's provision bears the rounding, and the one that moves gives up its dust.
          if (id === 'funder' || id === move.accountId)
            assert.ok(abs(change) <= 8n, `${id}: ${change}`);
          else assert.ok(change === 0n || change === 1n, `${id}: ${change}`);
        });
      });
    }
  });
});

test("a new outcome changes nobody's payout in any result", () => {
  forEachHistory(100, (venue, history) => {
    for (const move of history.moves) {
      const before = ACCOUNTS.map((id) => venue.gainsByResult(id));
      const effects = make(venue, move);
      if (!effects || move.kind !== 'split') continue;
      assert.deepEqual(
        ACCOUNTS.map((id) => venue.gainsByResult(id)),
        before.map((gains) => [...gains, gains[0]]),
      );
    }
  });
});
