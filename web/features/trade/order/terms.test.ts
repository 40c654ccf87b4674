import { expect, test } from 'vitest';
import { blankDraft, type Draft } from './draft.ts';
import { readDraft, type Holding } from './terms.ts';

const HELD: Holding = { shares: '193.515567', reservedShares: '0', amount: '100' };

const read = (change: Partial<Draft>, holding?: Holding | null) =>
  readDraft('m', { ...blankDraft({ outcomeId: 'yes', position: 'yes' }), ...change }, holding);

test.each([
  ['0', 'it must be equal to or greater than 0.01 USDC'],
  ['0.001', 'it must be equal to or greater than 0.01 USDC'],
  ['1.234', 'it must be in whole cents'],
  ['1,5,0', 'it must be a number'],
  ['-3', 'it cannot be negative'],
])('an amount of %s is refused', (amount, problem) => {
  const sizeError = expect.stringContaining(`Invalid amount: ${problem}`);
  expect(read({ amount })).toEqual({ terms: null, sizeError });
});

test('an amount is read as people type it, and one that is only begun is no error', () => {
  expect(read({ amount: '$1,000.50' }).terms).toMatchObject({ amount: '1000.5', side: 'buy' });
  expect(read({ amount: '.' })).toEqual({ terms: null });
});

test('a sale of the figure on screen is a sale of everything', () => {
  expect(read({ side: 'sell', shares: '193.52' }, HELD).terms).toMatchObject({ all: true });
  expect(read({ side: 'sell', shares: '193.5' }, HELD).terms).toMatchObject({ shares: '193.5' });
});

test.each([
  [HELD, '200', 'You hold only 193.52 shares'],
  [{ ...HELD, reservedShares: '100' }, '150', 'Your open orders hold 100.00 of your shares'],
  [null, '1', 'You hold none of these shares'],
])('a sale beyond the free shares is refused', (holding, shares, message) => {
  expect(read({ side: 'sell', shares }, holding).sizeError).toContain(message);
});

test('a limit price lies on a tick', () => {
  const limit = { kind: 'limit', shares: '20' } as const;
  expect(read({ ...limit, limitCents: '48.5' }).terms).toMatchObject({ limitPrice: '0.485' });
  expect(read({ ...limit, limitCents: '0.62' })).toEqual({
    terms: null,
    priceError: 'Use 0.1¢ to 99.9¢, in steps of 0.1¢',
  });
});
