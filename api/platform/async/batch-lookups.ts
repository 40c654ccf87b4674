/** The most keys in one query. */
const MAX_KEYS = 1_000;

export type Lookup<Value> = (key: string) => Promise<Value | undefined>;

/**
 * Merges lookups into one query for many keys. It is no cache: each answer comes from a query that
 * began after the lookup was asked for, so it sees whatever any process had written by then.
 */
export function batchLookups<Value>(
  findAll: (keys: string[]) => Promise<Map<string, Value>>,
): Lookup<Value> {
  let next: { keys: Set<string>; found: Promise<Map<string, Value>> } | undefined;
  let running: Promise<unknown> = Promise.resolve();

  async function query(keys: Set<string>, after: Promise<unknown>): Promise<Map<string, Value>> {
    // Whatever arrives while the query before runs, or in this turn of the event loop, joins in.
    await after;
    await new Promise(setImmediate);
    if (next?.keys === keys) next = undefined;
    return findAll([...keys]);
  }

  return async (key) => {
    if (!next || next.keys.size >= MAX_KEYS) {
      const keys = new Set<string>();
      next = { keys, found: query(keys, running) };
      running = next.found.catch(() => undefined);
    }
    next.keys.add(key);
    return (await next.found).get(key);
  };
}
