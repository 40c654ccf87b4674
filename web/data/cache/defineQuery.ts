import {
  InfiniteQueryObserver,
  noop,
  QueryObserver,
  skipToken,
  type InfiniteQueryObserverOptions,
  type Query,
  type QueryKey,
  type QueryObserverOptions,
  type Updater,
} from '@tanstack/react-query';
import type { CallOptions } from '#shared/client/http';
import { accountKey, currentAccountId, type AccountId } from '../session/account.ts';
import type { Cursor, Page, Pages } from './paging.ts';
import { queryClient } from './queryClient.ts';
import type { Declaration, OfflinePolicy, Snapshot } from './declaration.ts';

/** A declaration as the cache's machinery sees it, whatever its parameters and answer. */
export type AnyQuery = DefinedQuery<unknown, unknown>;

/** The queries of the modules loaded so far. */
export const definedQueries: AnyQuery[] = [];

/** A query in the cache, with the declaration and the arguments that it came from. */
export interface CachedQuery {
  query: Query;
  defined: AnyQuery;
  params: unknown;
  /** Null for a public query, and for a visitor's. */
  accountId: AccountId;
  marketId: string | undefined;
}

type Origin = Omit<CachedQuery, 'query'>;

/** A symbol, since TanStack's persister writes a query's `meta` to storage as JSON. */
const ORIGIN = Symbol('origin');

/** Undefined for one that came from localStorage and that nothing has asked for yet. */
export function describeQuery(query: Pick<Query, 'meta'>): CachedQuery | undefined {
  const origin = (query.meta as { [ORIGIN]?: Origin } | undefined)?.[ORIGIN];
  return origin && { ...origin, query: query as Query };
}

export function cachedQueries(): CachedQuery[] {
  const queries = queryClient.getQueryCache().getAll();
  return queries.flatMap((query) => describeQuery(query) ?? []);
}

type Behaviour<Params, Data> = Omit<Declaration<Params, Data>, 'fetch'>;

export abstract class DefinedQuery<Params, Data> {
  readonly offline: OfflinePolicy<Params, Data> | undefined;

  constructor(readonly declaration: Behaviour<Params, Data>) {
    this.offline = declaration.offline === 'discard' ? undefined : declaration.offline;
    if (this.offline?.firstPaint && this.isPrivate) {
      throw new Error('A private query cannot be `firstPaint`: signing out does not wipe those.');
    }
    definedQueries.push(this as unknown as AnyQuery);
  }

  /** Answers from the cache if that is younger than `staleTime`. */
  abstract fetch(params: Params, staleTime: number): Promise<Data>;

  /** Keeps the query active, as a screen's hook does. Returns the way to stop. */
  abstract observe(params: Params): () => void;

  get isPrivate(): boolean {
    return this.declaration.scope !== 'public';
  }

  key(params: Params, accountId = currentAccountId()): QueryKey {
    const { key } = this.declaration;
    const own = typeof key === 'function' ? key(params) : params ? [...key, params] : key;
    return this.isPrivate ? [...accountKey(accountId), ...own] : own;
  }

  getData(params: Params): Data | undefined {
    return queryClient.getQueryData<Data>(this.key(params));
  }

  getSnapshot(params: Params): Snapshot<Data> | undefined {
    const state = queryClient.getQueryState<Data>(this.key(params));
    return state?.data === undefined
      ? undefined
      : { data: state.data, updatedAt: state.dataUpdatedAt };
  }

  /** Give the account that made a write, so that its answer never lands in the next one's cache. */
  setData(
    params: Params,
    data: Updater<Data | undefined, Data | undefined>,
    accountId = currentAccountId(),
  ): void {
    if (accountId !== currentAccountId()) return;
    const { queryKey, meta } = this.commonOptions(params, accountId);
    queryClient
      .getQueryCache()
      .build(queryClient, queryClient.defaultQueryOptions({ queryKey, meta }));
    queryClient.setQueryData<Data>(queryKey, data);
  }

  /** Its cached calls, or those that have all of these parameters. */
  cached(some: Partial<Params> = {}): CachedQuery[] {
    const wanted = Object.entries(some);
    return cachedQueries().filter(
      ({ defined, params }) =>
        defined === (this as unknown) &&
        wanted.every(([name, value]) => (params as Record<string, unknown>)[name] === value),
    );
  }

  protected canFetch(accountId: AccountId): boolean {
    return accountId !== null || this.declaration.scope !== 'account';
  }

  protected commonOptions(params: Params, viewer: AccountId): QueryObserverOptions<Data> {
    const { scope, key, initial, keepPrevious, offline, live, ...rest } = this.declaration;
    const { containsMarkets, hasStakeIn, ...timing } = rest;
    const accountId = this.isPrivate ? viewer : null;
    const { marketId } = (params ?? {}) as { marketId?: string };
    const origin: Origin = { defined: this as unknown as AnyQuery, params, accountId, marketId };
    const options: QueryObserverOptions<Data> = {
      ...(this.offline?.firstPaint && { gcTime: Infinity }),
      ...timing,
      queryKey: this.key(params, accountId),
      meta: { [ORIGIN]: origin },
      initialData: () => initial?.(params)?.data,
      initialDataUpdatedAt: () => initial?.(params)?.updatedAt,
    };
    if (!keepPrevious) return options;
    options.placeholderData = (previous, query) => {
      const before = query && describeQuery(query);
      return before?.accountId === accountId && before.marketId === marketId ? previous : undefined;
    };
    return options;
  }
}

export class SingleQuery<Params, Data> extends DefinedQuery<Params, Data> {
  private readonly fetchAnswer: Declaration<Params, Data>['fetch'];

  constructor({ fetch, ...behaviour }: Declaration<Params, Data>) {
    super(behaviour);
    this.fetchAnswer = fetch;
  }

  options(params: Params, accountId = currentAccountId()): QueryObserverOptions<Data> {
    return {
      ...this.commonOptions(params, accountId),
      queryFn: this.canFetch(accountId)
        ? (request) => this.fetchAnswer(params, request)
        : skipToken,
    };
  }

  fetch(params: Params, staleTime: number): Promise<Data> {
    return queryClient.query({ ...this.options(params), staleTime });
  }

  observe(params: Params): () => void {
    return new QueryObserver(queryClient, this.options(params)).subscribe(noop);
  }
}

export interface PagedDeclaration<Params, Item> extends Behaviour<Params, Pages<Item>> {
  fetchPage: (params: Params, cursor: Cursor, request: CallOptions) => Promise<Page<Item>>;
}

type PagedOptions<Item> = InfiniteQueryObserverOptions<
  Page<Item>,
  Error,
  Pages<Item>,
  QueryKey,
  Cursor
>;

export class PagedQuery<Params, Item> extends DefinedQuery<Params, Pages<Item>> {
  private readonly fetchPage: PagedDeclaration<Params, Item>['fetchPage'];

  constructor({ fetchPage, ...behaviour }: PagedDeclaration<Params, Item>) {
    super(behaviour);
    this.fetchPage = fetchPage;
  }

  options(params: Params, accountId = currentAccountId()): PagedOptions<Item> {
    return {
      // TanStack types these by one page, though it hands them the whole list.
      ...(this.commonOptions(params, accountId) as unknown as PagedOptions<Item>),
      queryFn: this.canFetch(accountId)
        ? (request) => this.fetchPage(params, request.pageParam, request)
        : skipToken,
      initialPageParam: undefined,
      getNextPageParam: (page) => page.nextCursor,
    };
  }

  fetch(params: Params, staleTime: number): Promise<Pages<Item>> {
    return queryClient.infiniteQuery({ ...this.options(params), staleTime });
  }

  observe(params: Params): () => void {
    return new InfiniteQueryObserver(queryClient, this.options(params)).subscribe(noop);
  }
}

/** Declares a query, at the top of a module. A component reads it with `useData`. */
export function defineQuery<Data, Params = void>(
  declaration: Declaration<Params, Data>,
): SingleQuery<Params, Data> {
  return new SingleQuery(declaration);
}

/** Declares a list that comes a page at a time. A component reads it with `usePagedData`. */
export function definePagedQuery<Item extends { id: string }, Params = void>(
  declaration: PagedDeclaration<Params, Item>,
): PagedQuery<Params, Item> {
  return new PagedQuery(declaration);
}
