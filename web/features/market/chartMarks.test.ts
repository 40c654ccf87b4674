import { expect, test } from 'vitest';
import type { FillView, MarketView } from '#shared/views';
import { marksOf } from './chartMarks.ts';

const iso = (time: number) => new Date(time).toISOString();
const market = (names: string[], clarifications: MarketView['clarifications'] = []) =>
  ({ outcomes: names.map((name) => ({ id: name, name })), clarifications }) as MarketView;
const fill = (terms: Partial<FillView>) =>
  ({
    outcomeId: 'YES',
    side: 'buy',
    position: 'yes',
    shares: '10',
    amount: '4',
    createdAt: iso(2_000),
    ...terms,
  }) as FillView;
const steps = [
  { time: 0, value: 40 },
  { time: 2_000, value: 45 },
];

test('the fills of one moment are one mark, on the line, at their average price', () => {
  const fills = [fill({}), fill({ amount: '5' })];
  expect(marksOf(market(['YES', 'NO']), fills, new Map([['YES', steps]]))).toEqual([
    { kind: 'buy', time: 2_000, value: 45, text: 'You bought 20.00 Yes at 45¢' },
  ]);
});

test('a trade in No sits on the one line of a Yes/No market', () => {
  const fills = [fill({ outcomeId: 'NO', side: 'sell', amount: '5.5' })];
  expect(marksOf(market(['YES', 'NO']), fills, new Map([['YES', steps]]))).toEqual([
    { kind: 'sell', time: 2_000, value: 45, text: 'You sold 10.00 No at 55¢' },
  ]);
});

test("a trade in an outcome with no line is not put on another's", () => {
  const [mark] = marksOf(
    market(['A', 'B', 'C']),
    [fill({ outcomeId: 'C' })],
    new Map([['A', steps]]),
  );
  expect(mark).toMatchObject({ value: undefined, text: 'You bought 10.00 C at 40¢' });
});

test('clarifications are marked among the trades, oldest first', () => {
  const clarified = market(['YES', 'NO'], [{ text: 'Overtime counts', createdAt: iso(1_000) }]);
  expect(marksOf(clarified, [fill({})], new Map()).map(({ text }) => text)).toEqual([
    'Clarified: Overtime counts',
    'You bought 10.00 Yes at 40¢',
  ]);
});
