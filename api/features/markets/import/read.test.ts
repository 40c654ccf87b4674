import { describe, expect, test } from 'vitest';
import { DEFAULT_CATEGORIES } from '../../../shared/markets/categories.ts';
import { ONE, sum, TICK, toDecimal } from '../../../shared/money.ts';
import { sheetOf } from '../../../testing/sheets.ts';
import type { DateRules } from './end-dates.ts';
import { describeProblem } from './open.ts';
import { readMarkets } from './read.ts';

const read = (saved: string | Buffer, dates: Partial<DateRules> = {}) =>
  readMarkets(Buffer.from(saved), DEFAULT_CATEGORIES, { timeZone: 'UTC', ...dates });

function opening(cells: Record<string, string>, dates?: Partial<DateRules>) {
  const { markets, problems } = read(sheetOf([cells]), dates);
  expect(problems).toEqual([]);
  return markets[0]!.opening;
}
const problem = (cells: Record<string, string>, dates?: Partial<DateRules>) =>
  read(sheetOf([cells]), dates)
    .problems.map(describeProblem)
    .join('\n');

describe('odds', () => {
  test.each([
    '40%|60%',
    '0.4|0.6',
    '40|60',
    '0,4 | 0,6',
    '40,0 %|60,0 %',
    '40%, 60%',
    '40;60',
    '40¢|60¢',
    '40%',
    '40',
    '.4',
    '4E-01|6E-01',
    '39.2|58.8',
    '0.408|0.612',
  ])('%s is 40 to 60', (odds) =>
    expect(opening({ odds }).prices.map(toDecimal)).toEqual(['0.4', '0.6']),
  );

  test.each([
    ['40|57.9', 'add up to 97.9%'],
    ['0.4%|0.6%', 'add up to 1%'],
    ['1.5|2.5', 'add up to 4%'],
    ['0|0', 'add up to 0%'],
    ['#N/A', '"#N/A" is not a chance'],
    ['1', '1% or 100%'],
    ['-150|130', '"-150" is not a chance'],
    ['20|30|50', '2 outcomes, but odds for 3'],
  ])('%s is refused', (odds, why) => expect(problem({ odds })).toContain(why));

  test('39 outcomes, 14 of them at 0.05%, open in their proportions with none under the floor', () => {
    const percents = [
      30,
      20,
      ...Array<number>(22).fill(2.25),
      0.1,
      ...Array<number>(14).fill(0.05),
    ];
    const outcomes = percents.map((_, index) => `Runner ${index}`).join('|');
    const [market] = read(sheetOf([{ outcomes, odds: percents.join('|') }])).markets;
    const { prices } = market!.opening;
    expect([sum(prices), market!.oddsAdjusted]).toEqual([ONE, true]);
    expect(prices.slice(24)).toEqual(Array(15).fill(TICK));
    expect(Number(prices[0]) / Number(prices[1])).toBeCloseTo(1.5, 3);
  });
});

describe('end dates', () => {
  const end = (end_date: string, dates?: Partial<DateRules>) =>
    new Date(opening({ end_date }, dates).closesAt).toISOString().slice(0, 16);
  const NEW_YORK = { timeZone: 'America/New_York' };

  test.each([
    '2040-07-25 17:00',
    '7/25/2040 5:00 PM',
    '25.07.2040 17:00:00',
    'Wednesday, July 25th, 2040 at 5pm',
    '25-Jul-40 17.00',
    '51342.7083333333',
    '2040-07-25T21:00:00.000Z',
    '2040-07-25 23:00+02:00',
    '2040-07-25 16:00 -0500',
    '20400725T210000Z',
    'Jul 25, 2040 2 pm PT',
    '2040-07-25 17:00 EDT',
    '2040-07-25 22:00 Europe/Lisbon',
    '2040-07-25 23:00 GMT+2',
  ])('%s is 5 in the afternoon in New York', (written) =>
    expect(end(written, NEW_YORK)).toBe('2040-07-25T21:00'),
  );

  test('a date alone is the start of that day', () => {
    expect([end('2040-01-05'), end('2040-01-05', NEW_YORK)]).toEqual([
      '2040-01-05T00:00',
      '2040-01-05T05:00',
    ]);
  });

  test('1/2/2040 is read as the option or the other rows say, and never guessed', () => {
    expect(problem({ end_date: '1/2/2040' })).toContain('day or the month');
    expect(end('1/2/2040', { dateOrder: 'day-first' })).toBe('2040-02-01T00:00');
    const among = (...dates: string[]) => read(sheetOf(dates.map((end_date) => ({ end_date }))));
    expect(among('1/2/2040', '25/2/2040').markets[0]!.opening.closesAt).toBe(Date.UTC(2040, 1, 1));
    expect(among('1/2/2040', '25/2/2040', '2/25/2040').problems).toMatchObject([{ row: 2 }]);
  });

  test.each([
    ['2040-03-11 02:30', 'Summer time'],
    ['2040-11-04 01:30', 'Summer time'],
    ['2040-07-25 17:00 EST', 'Summer time'],
    ['2040-07-25 17:00 IST', 'Write a date'],
    ['2040-02-30', 'Write a date'],
    ['2040-07-25 25:00', 'Write a date'],
  ])('%s is refused', (end_date, why) => expect(problem({ end_date }, NEW_YORK)).toContain(why));
});

describe('liquidity', () => {
  test.each(['1500', '$1,500', '1.500', '1 500,00 $', "1'500.00 USDC", '1.5E+03', '1500.000000'])(
    '%s is $1,500',
    (liquidity) => expect(opening({ liquidity }).liquidity).toBe(1_500n * ONE),
  );

  test.each([
    ['25.000', 'Write 25000 or 25.00'],
    ['0.500', 'at least $10'],
    ['€100', 'amount of dollars'],
    ['(100)', 'cannot be negative'],
  ])('%s is refused', (liquidity, why) => expect(problem({ liquidity })).toContain(why));
});

test('every wrong cell is named by its row in the spreadsheet, its column and its value', () => {
  const rows = [
    { rules: 'One line.\nAnother.' },
    { category: 'Golf', outcomes: 'Ann|Bo| ANN' },
    { title: 'Question 0?', rules: 'The same again.' },
    { title: '' },
  ];
  expect(read(`My markets\n\n${sheetOf(rows)}Unfinished?\n`).problems.map(describeProblem)).toEqual(
    expect.arrayContaining([
      'Row 5: category is "Golf". Use one of: Politics, Sports, Crypto, Entertainment, Technology, Economics.',
      'Row 5: outcomes is "Ann|Bo| ANN". The outcome "ANN" is repeated.',
      'Row 6: title is "Question 0?". Row 4 has the same question and end date.',
      'Row 7: title is empty. It is required.',
      'Row 8: rules is empty. It is required.',
    ]),
  );
});

test('a sheet as a European spreadsheet saves it reads as the clean one, and says what it left', () => {
  const clean = read(sheetOf([{ title: 'Café?', outcomes: 'A|B|Other', odds: '0.5|0.3|0.2' }]));
  const saved = [
    '\ufeffsep=;',
    'Title;Rules;Category;End Date;End time;Liquidity ($);Options;Probabilities;Owner',
    'Café?;By the source.;📈 ECONOMICS;31.01.2040;17:00;100,00;A|B|Other|;50,0%|30%|20%;Ann',
    ';;;;;;;;',
    'Total;;;;;100,00;;;',
  ].join('\r\n');
  const { markets, ignored } = read(Buffer.from(saved, 'utf16le'));
  expect(markets).toMatchObject([
    { opening: clean.markets[0]!.opening, listing: { otherOutcome: 2 } },
  ]);
  expect(ignored).toEqual(['The column "Owner"', 'Row 5, "Total"']);
});

test('a file that cannot be trusted is refused with its cause', () => {
  expect(read(Buffer.from(sheetOf([{ title: 'Café?' }]), 'latin1')).problems[0]!.message).toContain(
    'UTF-8',
  );
  expect(() => read('title,rules\nA,B')).toThrow('no column category');
  expect(() => read(sheetOf([{ odds: '40', chances: '60' }]))).toThrow('two columns for odds');
  expect(() => read(sheetOf(Array<object>(501).fill({})))).toThrow('It has 501 markets');
  const description = Array.from({ length: 900 }, (_, n) => n + 1_000).join(' ');
  expect(() => read(sheetOf(Array<object>(60).fill({ description })))).toThrow(
    'words to search by',
  );
});
