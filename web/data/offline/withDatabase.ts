import type * as recalling from './recall.ts';

export type Database = typeof recalling;

/** Undefined where IndexedDB is missing, blocked, full or broken: it is only a cache. */
export async function withDatabase<T>(work: (db: Database) => Promise<T>): Promise<T | undefined> {
  try {
    return await work(await import('./recall.ts'));
  } catch {
    return undefined;
  }
}
