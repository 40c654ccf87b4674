import type * as store from './store.ts';

export type Store = typeof store;

/** Undefined where IndexedDB is missing, blocked, full or broken: it is only a cache. */
export async function withStore<T>(work: (store: Store) => Promise<T>): Promise<T | undefined> {
  try {
    return await work(await import('./store.ts'));
  } catch {
    return undefined;
  }
}
