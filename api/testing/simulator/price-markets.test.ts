import { expect, test } from 'vitest';
import { createAbove, openPeriod, readSources } from './price-markets.ts';
import { eventsIn, simulateUntilMet } from './until-met.ts';
import type { Action } from './world.ts';

test('in worlds full of price markets, closed pools stay shut and only agreed results pay', async () => {
  const moreActions: [number, Action][] = [
    [20, openPeriod],
    [10, createAbove],
    [80, readSources],
  ];
  const events = ['accepted: above', 'final by: a feed', 'final by: an operator'];
  const outcomes = await simulateUntilMet(events, [{ commands: 1_500, moreActions }]);

  expect(outcomes.flatMap(({ failure }) => failure ?? [])).toEqual([]);
  expect(events.filter((event) => !eventsIn(outcomes).includes(event))).toEqual([]);
}, 300_000);
