import { describeQuery } from '../cache/defineQuery.ts';
import { isReconnecting } from '../live/index.ts';
import { queryClient } from '../cache/queryClient.ts';
import { refreshWhere } from '../cache/refresh.ts';
import { connectionChanged, isOffline, watchConnection } from '../api/connection.ts';
import { keepFirstPaintQueries } from './firstPaint.ts';
import { keepPrefetching } from './prefetch.ts';
import { rememberedUser } from '../session/rememberedUser.ts';
import { showStoredFirst } from './restore.ts';
import { saveAsQueriesChange } from './save.ts';

function followConnection(): void {
  if (isOffline()) {
    void queryClient.resetQueries({
      predicate: (query) => describeQuery(query)?.defined.declaration.offline === 'discard',
    });
  } else {
    refreshWhere(() => true);
  }
}

/** Call it before any query is made. Background work begins once `settled`. */
export function startOfflineCache(settled: Promise<void>): void {
  const isFirstVisit = rememberedUser() === undefined;
  showStoredFirst(isFirstVisit);
  keepFirstPaintQueries();
  saveAsQueriesChange(isFirstVisit ? settled : Promise.resolve());
  watchConnection(isReconnecting);
  connectionChanged.subscribe(followConnection);
  void settled.then(keepPrefetching);
}
