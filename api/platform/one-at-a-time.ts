export type Turns = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>;

/** Work under one key waits for all that came before it, whether that failed or not. */
export function oneAtATime(): Turns {
  const lastInLine = new Map<string, Promise<unknown>>();
  return async (key, work) => {
    const turn = lastInLine.get(key)?.then(work, work) ?? work();
    lastInLine.set(key, turn);
    try {
      return await turn;
    } finally {
      if (lastInLine.get(key) === turn) lastInLine.delete(key);
    }
  };
}
