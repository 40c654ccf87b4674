import fc from 'fast-check';
import { expect, test } from 'vitest';
import { averagePrice, fromDecimal, MAX_AMOUNT, parseMicros, toDecimal, valueAt } from './money.ts';

const SEEDED = { seed: 20, numRuns: 2_000 };
const amounts = fc.bigInt({ min: 0n, max: MAX_AMOUNT });

test.each([
  [2.01, 2_010_000n],
  [4.1, 4_100_000n],
  [0.29, 290_000n],
  [0.57, 570_000n],
  [0.000001, 1n],
  ['2.01', 2_010_000n],
  ['.5', 500_000n],
  ['5.', 5_000_000n],
  ['007', 7_000_000n],
  [' 12 ', 12_000_000n],
  ['$1,000.50', 1_000_500_000n],
  ['$ 3', 3_000_000n],
  ['1,000,000,000', MAX_AMOUNT],
  [0, 0n],
])('%j is read exactly', (input, value) => {
  expect(parseMicros(input)).toEqual({ ok: true, value });
});

test.each([
  ['1.0000001', 'more than 6 decimal places'],
  [1e-7, 'more than 6 decimal places'],
  [0.1 + 0.2, 'more than 6 decimal places'],
  ['1000000000.000001', 'more than a billion'],
  [1e21, 'more than a billion'],
  [-1, 'negative'],
  ['-$5', 'negative'],
  ['$-5', 'negative'],
  ['1,5', 'ambiguous comma'],
  ['0,500', 'ambiguous comma'],
  ['1.000,50', 'ambiguous comma'],
  ['9'.repeat(41), 'too long'],
  ...['', '.', '$', '1.2.3', '1e3', '0x10', 'ten', '1 000', NaN, Infinity].map(
    (input): [string | number, string] => [input, 'must be a number'],
  ),
])('%j is refused with its cause', (input, cause) => {
  expect(parseMicros(input)).toEqual({ ok: false, problem: expect.stringContaining(cause) });
});

test('amounts are written with no trailing zeros', () => {
  const written = [0n, 1n, 10_000_000n, 1_500_000n, -250_000n].map(toDecimal);
  expect(written).toEqual(['0', '0.000001', '10', '1.5', '-0.25']);
});

test('whatever is written reads back the same, as text and as a JSON number', () => {
  fc.assert(
    fc.property(amounts, (value) => {
      expect(parseMicros(toDecimal(value))).toEqual({ ok: true, value });
      expect(parseMicros(Number(toDecimal(value)))).toEqual({ ok: true, value });
      expect(fromDecimal(toDecimal(-value))).toBe(-value);
    }),
    SEEDED,
  );
});

test('no text makes the reader throw or gives an amount out of range', () => {
  const typed = fc.string({ unit: fc.constantFrom(...Array.from('0123456789.,$- e')) });
  fc.assert(
    fc.property(typed, (text) => {
      const parsed = parseMicros(text);
      return !parsed.ok || (parsed.value >= 0n && parsed.value <= MAX_AMOUNT);
    }),
    SEEDED,
  );
});

test('a value rounds down, and an average price to the nearest millionth', () => {
  expect(valueAt(3n, 666_666n)).toBe(1n);
  expect(averagePrice(2_000_000n, 3_000_000n)).toBe(666_667n);
  expect(averagePrice(1_000_000n, 3_000_000n)).toBe(333_333n);
  expect(averagePrice(0n, 0n)).toBe(0n);
});
