import { expect, test } from 'vitest';
import type { Position, Side } from '#shared/markets/trading';
import type { Quoted } from './quoted.ts';
import { rewardOutlook } from './rewards.ts';

const YES = { outcomeId: 'a', position: 'yes' } as const;
const buying = (limitPrice: string, quote = {}) =>
  ({
    terms: { side: 'buy', limitPrice },
    quote: { priceAfter: '0.6', restingShares: '10', ...quote },
  }) as Quoted;
const resting = (side: Side, outcomeId: string, position: Position, limitPrice: string) => [
  { side, outcomeId, position, limitPrice },
];

test.each([
  ['a sale of the same', resting('sell', 'a', 'yes', '0.63'), 2, 'earns'],
  ['a buy of No', resting('buy', 'a', 'no', '0.38'), 3, 'earns'],
  ['a buy of the other of two outcomes', resting('buy', 'b', 'yes', '0.38'), 2, 'earns'],
  ['a buy of another of three', resting('buy', 'b', 'yes', '0.38'), 3, 'needs other side'],
  [
    'a sale of No, which is the same side',
    resting('sell', 'a', 'no', '0.41'),
    3,
    'needs other side',
  ],
  ['a sale that is too far', resting('sell', 'a', 'yes', '0.631'), 2, 'needs other side'],
])('a buy near the price, with %s', (_, open, outcomeCount, outlook) => {
  expect(rewardOutlook(YES, buying('0.57'), open, outcomeCount)).toBe(outlook);
});

test.each([
  ['is too far', buying('0.569')],
  ['fills at once', buying('0.6', { restingShares: '0' })],
  ['is near a price above 90¢', buying('0.9', { priceAfter: '0.91' })],
])('an order that %s is not marked', (_, quoted) => {
  expect(rewardOutlook(YES, quoted, resting('sell', 'a', 'yes', '0.61'), 2)).toBeUndefined();
});
