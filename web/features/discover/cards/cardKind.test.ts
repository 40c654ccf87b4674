import { expect, test } from 'vitest';
import { DEFAULT_CATEGORIES, findCategory } from '#shared/markets/categories';
import { cardKind } from './cardKind.ts';

test.each([
  ['Who wins the Super Bowl?', 'sports', ['YES', 'NO', 'Tie'], 'multi-option'],
  ['Will it rain?', 'economics', ['YES', 'NO'], 'yes-no'],
  ['Will it rain?', 'economics', ['no', 'Yes'], 'yes-no'],
  ['Will EVs outsell petrol cars?', 'technology', ['YES', 'NO'], 'yes-no'],
  ['Will it rain on the final?', 'sports', ['YES', 'NO'], 'head-to-head'],
  ['Apple VS. Epic: will Apple win?', 'technology', ['YES', 'NO'], 'head-to-head'],
  ['Will a bot win the chess Championship?', 'technology', ['YES', 'NO'], 'head-to-head'],
  ['Will Adele sing at the super bowl?', 'entertainment', ['YES', 'NO'], 'head-to-head'],
  ['Chiefs vs Bills', 'sports', ['Chiefs', 'Bills'], 'single'],
  ['Will it rain?', 'economics', ['Yes', 'Later'], 'single'],
])('"%s" in %s with %j gets the %s card', (title, slug, names, kind) => {
  const outcomes = names.map((name) => ({
    id: name,
    name,
    probability: '0.5',
    openingProbability: '0.5',
  }));
  expect(cardKind({ title, category: findCategory(DEFAULT_CATEGORIES, slug)!, outcomes })).toBe(
    kind,
  );
});
