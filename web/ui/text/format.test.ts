import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAmount } from '../forms/amount.ts';
import * as format from './format.ts';

test.each([
  ['formatDollars', '1234.565', '$1,234.57'],
  ['formatDollars', '1.005', '$1.01'],
  ['formatDollars', '-0.004', '$0.00'],
  ['formatDollars', -2_500_000n, '-$2.50'],
  ['formatDollars', '90071992547409.93', '$90,071,992,547,409.93'],
  ['formatBalance', '9.999999', '$9.99'],
  ['formatShortDollars', '100', '$100'],
  ['formatShortDollars', '10.5', '$10.50'],
  ['formatSignedDollars', '1.2', '+$1.20'],
  ['formatSignedDollars', '-0.35', '-$0.35'],
  ['formatSignedDollars', '0.004', '$0.00'],
  ['formatCompactDollars', '0', '$0'],
  ['formatCompactDollars', '4.5', '$4.50'],
  ['formatCompactDollars', '950.4', '$950'],
  ['formatCompactDollars', '999.5', '$1K'],
  ['formatCompactDollars', '12345', '$12.3K'],
  ['formatCompactDollars', '999950', '$1M'],
  ['formatCompactDollars', '2500000000', '$2.5B'],
  ['formatCents', '0.295', '30¢'],
  ['formatCents', '0.996', '99.6¢'],
  ['formatCents', '0.004', '0.4¢'],
  ['formatCents', '0', '<0.1¢'],
  ['formatCents', '0.9996', '>99.9¢'],
  ['formatPlainCents', '0', '0¢'],
  ['formatPlainCents', '1', '100¢'],
  ['formatCents', '0.624999', '62¢'],
  ['formatTickCents', '0.57', '57¢'],
  ['formatTickCents', '0.001', '0.1¢'],
  ['formatSignedCents', '-0.024', '-2.4¢'],
  ['formatSignedCents', '0.0004', '0¢'],
  ['formatPercent', '0', '<1%'],
  ['formatPercent', '0.009', '<1%'],
  ['formatPercent', '0.01', '1%'],
  ['formatPercent', '0.99', '99%'],
  ['formatPercent', '0.991', '>99%'],
  ['formatPercent', '1', '>99%'],
  ['formatShares', '1193.515567', '1,193.52'],
  ['formatShares', '0.001', '<0.01'],
  ['formatPrice', '0.516754', '$0.5168'],
] as const)('%s shows %s as %s', (name, amount, text) => {
  expect(format[name](amount)).toBe(text);
});

test.each(['formatCents', 'formatTickCents', 'formatPercent'] as const)(
  'by %s, Yes and No add up to 100, and neither reads 0',
  (name) => {
    const tenths = (price: bigint) =>
      Math.round(10 * Number(format[name](price).replace(/[<>¢%]/g, '')));
    for (let yes = 0n; yes <= 1_000_000n; yes += 250n) {
      expect(tenths(yes) + tenths(1_000_000n - yes)).toBe(1_000);
      expect(tenths(yes)).toBeGreaterThan(0);
    }
  },
);

test('a missing outcome is priced at 50 cents', () => {
  expect(format.formatCents(undefined)).toBe('50¢');
});

test('a change is a percentage of what it began from, if that was anything', () => {
  expect(format.formatSignedPercent('1.25', '10')).toBe('+12.5%');
  expect(format.formatSignedPercent('-10', '10')).toBe('-100.0%');
  expect(format.formatSignedPercent('1', '0')).toBeUndefined();
});

test("dates are in the reader's time zone", () => {
  const time = new Date(2025, 0, 5, 15, 4);
  expect(format.formatDate(time.toISOString())).toBe('Jan 5, 2025');
  expect(format.formatDateTime(time)).toMatch(/^Jan 5, 2025, 3:04\sPM$/);
  expect(format.formatGameTime(time)).toMatch(/^Sun, Jan 5 · 3:04\sPM$/);
  expect(format.formatClock(time, { withSeconds: true })).toMatch(/^3:04:00\sPM$/);
  expect(format.formatDate(null)).toBe('N/A');
});

test('dollars are the exact amount to the nearest cent, however large', () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 10n ** 24n), (micros) => {
      expect(BigInt(format.formatDollars(micros).replace(/\D/g, ''))).toBe(
        (micros + 5_000n) / 10_000n,
      );
    }),
    { seed: 1 },
  );
});

test.each([
  [-1, 'Ended', 'just now'],
  [0.5, '<1m left', 'just now'],
  [59, '59m left', '59m ago'],
  [23 * 60 + 59, '23h left', '23h ago'],
  [3 * 1440, '3d left', '3d ago'],
  [100 * 1440, '3mo left', 'Sep 27, 2024'],
])('%d minutes away reads "%s", and as long ago "%s"', (minutes, left, ago) => {
  const now = new Date(2025, 0, 5, 12).getTime();
  expect(format.formatTimeLeft(now + minutes * 60_000, now)).toBe(left);
  expect(format.formatTimeAgo(now - minutes * 60_000, now)).toBe(ago);
});

test('an address keeps its first 6 and last 4 characters', () => {
  expect(format.shortAddress('EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v')).toBe('EPjFWd...Dt1v');
});

test('a typed amount is read forgivingly, and not faulted while only begun', () => {
  expect(readAmount(' $1,000.50')).toEqual({ value: 1_000_500_000n });
  expect(readAmount('.5')).toEqual({ value: 500_000n });
  expect(['', '.', '$'].map((typed) => readAmount(typed))).toEqual([{}, {}, {}]);
  expect(readAmount('-1', 'Shares')).toEqual({ error: 'Shares cannot be negative' });
});
