import { expect, test } from 'vitest';
import { simulate } from './simulate.ts';

test('rings that farm rewards end no richer, in worlds where honest makers and referrers are paid', async () => {
  const unseen = new Set([
    ...['farm: poorer', 'farm: even', 'fee share: maker'],
    ...['reward paid: making', 'reward paid: referrals'],
  ]);
  for (let seed = 201; unseen.size > 0 && seed <= 230; seed += 1) {
    const { failure, counts } = await simulate(seed, { commands: 1_000 });
    expect(failure, `seed ${seed}`).toBeUndefined();
    for (const what of counts.keys()) unseen.delete(what);
  }
  expect([...unseen]).toEqual([]);
}, 300_000);
