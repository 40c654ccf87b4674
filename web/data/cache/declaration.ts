// All that the app knows of a query is in its declaration. The offline store, the prefetch, the
// live updates and the refresh after a write read it, and name no query of their own.
import type { QueryKey, UseQueryOptions } from '@tanstack/react-query';
import type { CallOptions } from '#shared/client/http';
import type { ServerMessage } from '#shared/live';
import type { MarketView } from '#shared/views';

export interface Snapshot<Data = unknown> {
  data: Data;
  /** When the server gave it. */
  updatedAt: number;
}

/** One cached query, as a live message finds it. */
export interface LiveQuery<Params, Data> {
  params: Params;
  data: Data | undefined;
  /** The change is made again on an answer that was on its way, so it must be idempotent. */
  patch: (change: (data: Data) => Data) => void;
  /** At most once a second: now if the query is on screen, otherwise when it next is. */
  refresh: () => void;
}

/** A query with a `marketId` among its parameters gets no message about another market. */
export type LiveHandlers<Params, Data> = {
  [Message in ServerMessage as Message['type']]?:
    'refresh' | ((message: Message, query: LiveQuery<Params, Data>) => void);
};

export interface OfflineStore {
  read: <Params, Data>(
    query: { key: (params: Params) => QueryKey; getData: (params: Params) => Data | undefined },
    params: Params,
  ) => Promise<Snapshot<Data> | undefined>;
  /** The newest stored copy of each market, by id. */
  markets: () => Promise<Map<string, Snapshot<MarketView>>>;
}

type Lookup<Params, Data> = (
  params: Params,
  store: OfflineStore,
) => Promise<Snapshot<Data> | undefined>;

export interface OfflinePolicy<Params, Data> {
  /** It holds prices or money, so the screen says how old it is. */
  hasFigures: boolean;
  /** In localStorage instead of IndexedDB. Only for what is small and public. */
  firstPaint?: boolean;
  /** The calls that are not stored. */
  except?: (params: Params) => boolean;
  /** The calls to make for a signed-in trader, whether or not a screen has asked. */
  prefetch?: NoInfer<Params>[] | (undefined extends Params ? true : never);
  /** The same, for calls that follow from those answers. */
  prefetchNext?: () => NoInfer<Params>[];
  /** The same, for each market that they hold or watch. */
  prefetchForMarket?: (market: MarketView) => NoInfer<Params>;
  /** Finds the answer inside other stored ones. The newer of that and its own is shown. */
  derive?: Lookup<Params, Data>;
  /** A partial answer, shown only if there is no other and the server is slow or away. */
  fallback?: Lookup<Params, Data>;
}

type Timing<Data> = Pick<
  UseQueryOptions<Data>,
  'staleTime' | 'gcTime' | 'retry' | 'retryOnMount' | 'refetchInterval' | 'refetchOnWindowFocus'
>;

export interface Declaration<Params, Data> extends Timing<Data> {
  /**
   * `account` is private, and is not fetched for a visitor. `viewer` is open to visitors, but its
   * answer depends on who asks. Both are keyed by account, refreshed when the account's money
   * moves, and wiped when the account leaves.
   */
  scope: 'public' | 'viewer' | 'account';
  /** An array gets the parameters appended. A stored answer is found by its key. */
  key: QueryKey | ((params: Params) => QueryKey);
  fetch: (params: Params, request: CallOptions) => Promise<Data>;
  /** What other cached queries already know of the answer. */
  initial?: (params: Params) => Snapshot<Data> | undefined;
  /** The last answer stays, as `isPlaceholderData`, while the next for the same market loads. */
  keepPrevious?: boolean;
  /** Left out, the query is never stored. `discard` also drops it from memory on going offline. */
  offline?: OfflinePolicy<Params, Data> | 'discard';
  live?: LiveHandlers<Params, Data>;
  /** Every `MarketView` in the answer, at any depth, follows live prices and status. */
  containsMarkets?: boolean;
  /** Whether the answer shows the account's money in this market. */
  hasStakeIn?: (data: Data, marketId: string) => boolean;
}
