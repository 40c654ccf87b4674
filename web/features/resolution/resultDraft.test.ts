import { expect, test } from 'vitest';
import type { MarketView } from '#shared/views';
import { BLANK_RESULT, evenSplit, readResult } from './resultDraft.ts';

const market = { outcomes: [{ id: 'a' }, { id: 'b' }, { id: 'c' }] } as MarketView;
const split = (cents: Record<string, string>) =>
  readResult(market, { ...BLANK_RESULT, kind: 'split', cents, evidence: 'A tie.' });

test('an even split makes exactly a dollar, among all or among those named', () => {
  expect(split(evenSplit(market, {})).terms?.payouts).toEqual(['0.333334', '0.333333', '0.333333']);
  expect(split(evenSplit(market, { a: '1', c: '7¢' })).terms?.payouts).toEqual(['0.5', '0', '0.5']);
});

test.each([
  [{ a: '50', b: '49.9' }, 'The payouts must add up to 100¢, not 99.9¢.'],
  [{ a: 'half' }, 'A payout must be a number, such as 12.50.'],
  [{ a: '99.99999', b: '0.00001' }, 'A payout has at most 4 decimal places.'],
])('the split %j is not sent', (cents, message) => {
  expect(split(cents).terms).toBeUndefined();
  expect(split(cents).problems.split?.message).toBe(message);
});
