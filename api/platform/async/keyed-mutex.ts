export type KeyedMutex = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>;

/** Work under one key waits for all that came before it, whether that failed or not. */
export function keyedMutex(): KeyedMutex {
  const tails = new Map<string, Promise<unknown>>();
  return async (key, work) => {
    const run = tails.get(key)?.then(work, work) ?? work();
    tails.set(key, run);
    try {
      return await run;
    } finally {
      if (tails.get(key) === run) tails.delete(key);
    }
  };
}
