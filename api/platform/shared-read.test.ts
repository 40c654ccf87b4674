import { expect, test } from 'vitest';
import { FRESH_READS, SHARED_FOR_MS, sharedRead } from './shared-read.ts';

test('each caller gets a new read until they are a crowd, whose answer is never old', async () => {
  let [reads, now] = [0, 0];
  const ask = sharedRead(
    (key: string) => Promise.resolve({ key, read: ++reads }),
    2,
    () => now,
  );

  for (let call = 1; call <= FRESH_READS; call += 1) expect((await ask('a')).read).toBe(call);
  now += SHARED_FOR_MS - 1;
  expect(await ask('a')).toEqual({ key: 'a', read: FRESH_READS });
  expect(await ask('b')).toEqual({ key: 'b', read: FRESH_READS + 1 });
  now += 1;
  expect(await ask('a')).toEqual({ key: 'a', read: FRESH_READS + 2 });
});
