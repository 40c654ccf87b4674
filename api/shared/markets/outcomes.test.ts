import { expect, test } from 'vitest';
import {
  byProbability,
  isYesNo,
  outcomeLabel,
  outcomePrice,
  outcomeTone,
  yesNoPair,
} from './outcomes.ts';

const market = (...names: string[]) => ({ outcomes: names.map((name) => ({ name })) });

test('a Yes/No pair is found in any order and case, and nowhere else', () => {
  expect(yesNoPair(market('no', 'YES'))).toEqual({ yes: { name: 'YES' }, no: { name: 'no' } });
  expect(isYesNo(market('Yes', 'No', 'Maybe'))).toBe(false);
  expect(isYesNo(market('Chiefs', 'Bills'))).toBe(false);
});

test.each([
  ['YES', 'yes', 2, 'Yes', 'yes'],
  ['YES', 'no', 2, 'No', 'no'],
  ['no', 'yes', 2, 'No', 'no'],
  ['no', 'no', 2, 'Yes', 'yes'],
  ['Chiefs', 'yes', 8, 'Chiefs', 'yes'],
  ['Chiefs', 'no', 8, 'No · Chiefs', 'no'],
  ['No', 'no', 3, 'No · No', 'no'],
] as const)('%s held as %s among %d reads "%s"', (name, position, count, label, tone) => {
  expect(outcomeLabel({ name }, position, count)).toBe(label);
  expect(outcomeTone({ name }, position, count)).toBe(tone);
});

test('a NO costs one less the probability, and the likeliest outcome comes first', () => {
  const [low, high] = [{ probability: '0.09' }, { probability: '0.7' }];
  expect(outcomePrice(low, 'no')).toBe(910_000n);
  expect(byProbability([low, high])).toEqual([high, low]);
});
