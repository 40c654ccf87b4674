import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromDecimal } from '#shared/money';
import { readAmount, readCents, readHundredths, readPositive, writeAmount } from './amount.ts';

const LOCALES = ['en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'ar-EG', 'fa-IR', 'bn-BD', 'pt-BR'];

test.each([
  ['12,50', '12.5'],
  ['12.50', '12.5'],
  [',5', '0.5'],
  ['12,', '12'],
  ['0,125', '0.125'],
  ['1234,567', '1234.567'],
  ['1.234,56', '1234.56'],
  ['$1,234.56', '1234.56'],
  ['1.234.567', '1234567'],
  ['1 234,5 $', '1234.5'],
  ["1'234.50", '1234.5'],
  ['１２．５', '12.5'],
  ['١٢٫٥', '12.5'],
])('%s is %s to everyone', (typed, decimal) => {
  for (const locale of LOCALES) {
    expect(readAmount(typed, 'Amount', locale)).toEqual({ value: fromDecimal(decimal) });
  }
});

test('three digits after one mark are asked about only where decimals take a comma', () => {
  expect(readAmount('1,500', 'Amount', 'en-US').value).toBe(fromDecimal('1500'));
  expect(readAmount('1.500', 'Amount', 'en-US').value).toBe(fromDecimal('1.5'));
  for (const typed of ['1,500', '1.500']) {
    expect(readAmount(typed, 'Amount', 'de-DE')).toEqual({
      error: 'Amount could be 1500 or 1.5000: type the one that you mean',
    });
  }
});

test.each(['1,2,3', '1.23,4', '1,234,56', '12 5', '1e3', 'ten'])('%s is no number', (typed) => {
  expect(readAmount(typed).error).toBe('Amount must be a number, such as 12.50');
});

test('what a locale writes, and what the app fills in, is read back exactly', () => {
  const cases = [fc.constantFrom(...LOCALES), fc.integer({ min: 0, max: 99_999_999 })] as const;
  fc.assert(
    fc.property(...cases, (locale, count) => {
      const written = (count / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
      expect(readAmount(written, 'Amount', locale).value).toBe(BigInt(count) * 10_000n);
      const thousandths = BigInt(count % 1_000_000) * 1_000n;
      expect(readAmount(writeAmount(thousandths), 'Amount', locale).value).toBe(thousandths);
    }),
    { seed: 1 },
  );
});

test('cents and percentages take either mark, and never thousands', () => {
  expect(readCents('48,5¢')).toEqual({ value: 485_000n });
  expect(readHundredths('9,091 %', 'A payout')).toEqual({ value: 9_091_000n });
});

test('a zero is answered, and what is only begun is not', () => {
  expect(readCents('0').error).toBe('Use 0.1¢ to 99.9¢, in steps of 0.1¢');
  expect(readPositive('0,00').error).toBe('Amount must be more than 0');
  expect([readPositive(','), readCents('')]).toEqual([{}, { error: undefined }]);
});
