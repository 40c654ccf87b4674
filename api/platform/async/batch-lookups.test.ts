import { expect, test } from 'vitest';
import { batchLookups } from './batch-lookups.ts';

test('lookups made together share one query', async () => {
  const queries: string[][] = [];
  const lookUp = batchLookups((keys) => {
    queries.push(keys);
    return Promise.resolve(
      new Map(keys.filter((key) => key !== 'c').map((key) => [key, key + key])),
    );
  });

  expect(await Promise.all(['a', 'b', 'a', 'c'].map(lookUp))).toEqual([
    'aa',
    'bb',
    'aa',
    undefined,
  ]);
  expect(queries).toEqual([['a', 'b', 'c']]);
});

test('a lookup never takes the answer of a query that began before it', async () => {
  let stored = 'before';
  let late: Promise<string | undefined> | undefined;
  const lookUp = batchLookups<string>((keys) => {
    const read = stored;
    stored = 'after';
    late ??= lookUp('a');
    return Promise.resolve(new Map(keys.map((key) => [key, read])));
  });

  expect(await lookUp('a')).toBe('before');
  expect(await late).toBe('after');
});

test('a failed query fails only its own lookups', async () => {
  const lookUp = batchLookups((keys) =>
    keys.includes('bad') ? Promise.reject(new Error('away')) : Promise.resolve(new Map([['a', 1]])),
  );

  await expect(lookUp('bad')).rejects.toThrow('away');
  expect(await lookUp('a')).toBe(1);
});
