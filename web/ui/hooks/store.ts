import { useSyncExternalStore } from 'react';

export interface Store<T> {
  get: () => T;
  set: (value: T) => void;
  subscribe: (listener: () => void) => () => void;
}

/** A value that lives outside React, so that plain functions can change it. */
export function createStore<T>(initial: T): Store<T> {
  const changes = new EventTarget();
  let current = initial;
  return {
    get: () => current,
    set(value) {
      current = value;
      changes.dispatchEvent(new Event('change'));
    },
    subscribe(listener) {
      changes.addEventListener('change', listener);
      return () => changes.removeEventListener('change', listener);
    },
  };
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}
