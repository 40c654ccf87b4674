// Writes messages into the query cache. An answer that was on its way when a message came may be
// older than it, so the change is made again on that answer, before anything is drawn.
import type { Query } from '@tanstack/react-query';
import { queryClient } from '../cache/queryClient.ts';

type Change = (data: unknown) => unknown;

const missed = new WeakMap<Query, Change[]>();

function write(query: Query, change: Change): void {
  const { data, dataUpdatedAt, isInvalidated } = query.state;
  if (data === undefined) return;
  const changed = change(data);
  if (changed === data) return;
  // One patched field does not make the rest fresh, so the age and the need to refetch stay.
  queryClient.setQueryData(query.queryKey, changed, { updatedAt: dataUpdatedAt });
  if (isInvalidated) query.invalidate();
}

export function patchQuery(query: Query, change: Change): void {
  if (query.state.fetchStatus === 'fetching') {
    const changes = missed.get(query) ?? [];
    changes.push(change);
    missed.set(query, changes);
  }
  write(query, change);
}

export function replayPatchesOnAnswers(): void {
  queryClient.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated') return;
    const query = event.query as Query;
    if (event.action.type === 'fetch') missed.delete(query);
    if (event.action.type !== 'success' || event.action.manual) return;
    const changes = missed.get(query) ?? [];
    missed.delete(query);
    write(query, (answer) => changes.reduce((data, change) => change(data), answer));
  });
}
