import { expect, test } from 'vitest';
import { openPeriod, readSources } from './price-markets.ts';
import { simulate } from './simulate.ts';
import type { Action } from './world.ts';

test('in worlds full of price markets, closed pools stay shut and only agreed results pay', async () => {
  const moreActions: [number, Action][] = [
    [20, openPeriod],
    [80, readSources],
  ];
  const outcomes = [];
  for (const seed of [1, 2]) outcomes.push(await simulate(seed, { commands: 1_500, moreActions }));

  expect(outcomes.flatMap(({ failure }) => failure ?? [])).toEqual([]);
  expect(outcomes.flatMap(({ counts }) => [...counts.keys()])).toEqual(
    expect.arrayContaining(['accepted: above', 'final by: a feed', 'final by: an operator']),
  );
}, 120_000);
