// localStorage throws where it is blocked or full. Hunch works without it.

function attempt<T>(work: (storage: Storage) => T): T | null {
  try {
    return work(localStorage);
  } catch {
    return null;
  }
}

export const stored = {
  get: (key: string): string | null => attempt((storage) => storage.getItem(key)),
  /** Null too if it is not JSON. */
  getJson: (key: string): unknown =>
    attempt((storage): unknown => JSON.parse(storage.getItem(key) ?? 'null')),
  /** False if it could not be kept. */
  set: (key: string, value: string): boolean =>
    attempt((storage) => storage.setItem(key, value)) !== null,
  remove: (key: string): void => void attempt((storage) => storage.removeItem(key)),
  keysUnder: (prefix: string): string[] =>
    (attempt(Object.keys) ?? []).filter((key) => key.startsWith(prefix)),
};
