import { expect, test } from 'vitest';
import { ONE } from '#shared/money';
import { blankDraft, type Draft } from './draft.ts';
import { priceAfterBet } from './odds.ts';
import { readDraft } from './readDraft.ts';

const read = (fields: Partial<Draft>) =>
  readDraft(
    {
      ...blankDraft(),
      title: ' Will it\nrain? ',
      category: 'economics',
      rules: 'Any rain counts.',
      source: 'The airport',
      ...fields,
    },
    Date.now(),
  );

const listed = (...rows: [name: string, chance?: string][]) =>
  read({ kind: 'multiple', outcomes: rows.map(([name, chance = '']) => ({ name, chance })) });

test('what people ordinarily type makes a market', () => {
  expect(read({ yesChance: '62.5 %', liquidity: '$1,000.50' }).market).toMatchObject({
    title: 'Will it rain?',
    rules: 'Any rain counts.\n\nSource: The airport',
    liquidity: '1000.5',
    outcomes: [
      { name: 'Yes', probability: '0.625' },
      { name: 'No', probability: '0.375' },
    ],
  });
});

test('blank chances share the rest, and blank rows are left out', () => {
  expect(listed(['A', '60'], [''], ['B'], ['C']).market?.outcomes).toEqual([
    { name: 'A', probability: '0.6' },
    { name: 'B', probability: '0.2' },
    { name: 'C', probability: '0.2' },
  ]);
  expect(listed(['A', '33.3'], ['B', '33.3'], ['C', '33.3']).market).toBeDefined();
});

test.each([
  [listed(['A']), 'Name at least 2 outcomes.'],
  [listed(['A', '60'], ['B', '30']), 'add up to 90%'],
  [listed(['A', '60'], ['B', '40'], ['C']), 'Leave at least 0.1%'],
  [listed(['Ajax'], [' AJAX ']), 'Another outcome has this name.'],
  [listed(['A'], ['', '20']), 'Name this outcome.'],
  [listed(['A', '1,5,0'], ['B']), 'must be a number'],
  [read({ yesChance: '100' }), 'from 0.1% to 99.9%'],
  [read({ yesChance: '' }), 'Give Yes a chance.'],
  [read({ date: '2020-01-01' }), 'must be in the future'],
  [read({ time: '' }), 'Choose the date and time'],
  [read({ liquidity: '9.99' }), 'Put in at least $10.'],
  [read({ title: '🌧'.repeat(201) }), 'It is 1 over.'],
])('a wrong draft makes no market, and says why (%#)', ({ market, problems, odds }, message) => {
  const all = [problems, odds.problem, odds.outcomes.map((outcome) => outcome.problems)];
  expect(market).toBeUndefined();
  expect(JSON.stringify(all)).toContain(message);
});

test("the first bet's effect follows the pool's curve", () => {
  const after = priceAfterBet([620_000n, 380_000n], 1_000n * ONE, 10n * ONE);
  expect(Number(after) / Number(ONE)).toBeCloseTo(0.623659, 5);
});
