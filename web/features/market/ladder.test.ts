import { expect, test } from 'vitest';
import { fromDecimal, toDecimal } from '#shared/money';
import { poolDepth, type Level } from '#shared/markets/pricing';
import { ladderOf } from './ladder.ts';

const B = '1000';
const depth = poolDepth(fromDecimal('0.6'), fromDecimal(B));
const view = (levels: Level[]) =>
  levels.map(({ price, shares }) => ({ price: toDecimal(price), shares: toDecimal(shares) }));
const book = {
  seq: 1,
  outcomeId: 'a',
  bids: [{ price: '0.2', shares: '7' }],
  asks: [{ price: '0.615', shares: '40' }],
  pool: { price: '0.6', bids: view(depth.bids), asks: view(depth.asks) },
};

test("an order between two of the pool's levels splits the pool's shares around it", () => {
  const { asks } = ladderOf(book, 'yes', B);

  expect(asks.slice(0, 3).map(({ price, resting }) => [price, resting])).toEqual([
    [610_000n, 0n],
    [615_000n, 40_000_000n],
    [620_000n, 0n],
  ]);
  expect(Number(asks[1]!.pool + asks[2]!.pool)).toBeCloseTo(Number(depth.asks[1]!.shares), -1);
});

test('an order far from the price counts all of the pool before it', () => {
  expect(Number(ladderOf(book, 'yes', B).bids.at(-1)!.poolSoFar) / 1e6).toBeCloseTo(
    1000 * Math.log(1.5 / 0.25),
    3,
  );
});

test('the book of No mirrors that of Yes, with the same spreads', () => {
  const no = ladderOf(book, 'no', B);

  expect(no.bids[1]).toMatchObject({ price: 385_000n, resting: 40_000_000n });
  expect(no.asks.at(-1)).toMatchObject({ price: 800_000n, resting: 7_000_000n });
  expect(no).toMatchObject({ poolPrice: 400_000n, spread: 0n, restingSpread: 415_000n });
});
