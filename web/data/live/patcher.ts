import type { Query, QueryClient, QueryKey } from '@tanstack/react-query';

type Change<Data> = (data: Data) => Data;

/**
 * Writes messages into the query cache. An answer that was on its way when a message came may be
 * older than it, so the change is made again on that answer, before anything is drawn. A change
 * must therefore be harmless on data that already has it.
 */
export class Patcher {
  private readonly missed = new WeakMap<Query, Change<unknown>[]>();

  constructor(
    private readonly client: QueryClient,
    onAnswer: (query: Query) => void,
  ) {
    client.getQueryCache().subscribe((event) => {
      if (event.type !== 'updated') return;
      const query = event.query as Query;
      if (event.action.type === 'fetch') this.missed.delete(query);
      if (event.action.type !== 'success' || event.action.manual) return;
      const changes = this.missed.get(query) ?? [];
      this.missed.delete(query);
      this.write(query, (answer) => changes.reduce((data, change) => change(data), answer));
      onAnswer(query);
    });
  }

  /** Changes every query under a prefix. */
  patch<Data>(queryKey: QueryKey, change: Change<Data>): void {
    for (const query of this.client.getQueryCache().findAll({ queryKey })) {
      if (query.state.fetchStatus === 'fetching') {
        const changes = this.missed.get(query) ?? [];
        changes.push(change as Change<unknown>);
        this.missed.set(query, changes);
      }
      this.write(query, change as Change<unknown>);
    }
  }

  private write(query: Query, change: Change<unknown>): void {
    const { data, dataUpdatedAt, isInvalidated } = query.state;
    if (data === undefined) return;
    const changed = change(data);
    if (changed === data) return;
    // One patched field does not make the rest fresh, so the age and the need to refetch stay.
    this.client.setQueryData(query.queryKey, changed, { updatedAt: dataUpdatedAt });
    if (isInvalidated) query.invalidate();
  }
}
