import { expect, test } from 'vitest';
import { cheating } from './cheating.ts';
import { simulate } from './simulate.ts';

test('dishonest creators break no promise, in worlds that between them reach every end', async () => {
  const unseen = new Set([
    ...['acceptance', 'trust', 'a ruling that stood'].map((grounds) => `final by: ${grounds}`),
    ...['amendment', 'false proposal', 'confirmation'].map((kind) => `command: ${kind}`),
    'orders that met the cap on fills',
  ]);
  for (let seed = 101; unseen.size > 0 && seed <= 140; seed += 1) {
    const wallChance = unseen.has('orders that met the cap on fills') ? 0.5 : 0;
    const { failure, counts } = await simulate(seed, {
      commands: 1_000,
      moreActions: [[4, cheating(wallChance)]],
    });
    expect(failure, `seed ${seed}`).toBeUndefined();
    for (const what of counts.keys()) unseen.delete(what);
  }
  expect([...unseen]).toEqual([]);
}, 300_000);
