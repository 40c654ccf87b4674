import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { coalesceCalls } from './coalesce-calls.ts';

test('those who call during a run share the next one, even if that run fails', async () => {
  const runs: { resolve: (value: string) => void; reject: (error: Error) => void }[] = [];
  const run = coalesceCalls(
    () => new Promise<string>((resolve, reject) => runs.push({ resolve, reject })),
  );

  const early = run();
  await setImmediate();
  const late = [run(), run()];
  await setImmediate();
  expect(runs).toHaveLength(1);

  runs[0]!.reject(new Error('first'));
  await expect(early).rejects.toThrow('first');
  await setImmediate();
  runs[1]!.resolve('second');
  expect([await Promise.all(late), runs.length]).toEqual([['second', 'second'], 2]);
});
