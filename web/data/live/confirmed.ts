// An answer that live messages keep current is as new as the last heartbeat, however long ago it
// was fetched.
import type { Query } from '@tanstack/react-query';
import { cachedQueries } from '../cache/defineQuery.ts';
import { createSignal } from '../util/signal.ts';

const confirmedAt = new WeakMap<Query, number>();

export const figuresConfirmed = createSignal();

/** When its data was last known to be the server's. */
export function knownAt(query: Query): number {
  return Math.max(query.state.dataUpdatedAt, confirmedAt.get(query) ?? 0);
}

/** Whatever may have missed a message has been invalidated, until it is read again. */
export function confirmLiveQueries(): void {
  for (const { query, defined } of cachedQueries()) {
    const { live, containsMarkets } = defined.declaration;
    const { status, fetchStatus, isInvalidated } = query.state;
    const isCurrent = status === 'success' && fetchStatus === 'idle' && !isInvalidated;
    if ((live ?? containsMarkets) && isCurrent && query.isActive())
      confirmedAt.set(query, Date.now());
  }
  figuresConfirmed.emit();
}
