import { currentAccountId } from '../account.ts';
import { keys } from '../keys.ts';
import { isReconnecting } from '../live/index.ts';
import { queryClient } from '../queryClient.ts';
import { refresh } from '../refresh.ts';
import { connectionChanged, isOffline, watchConnection } from './connection.ts';
import { keepFetchingAhead } from './fetchAhead.ts';
import { keepFirstPaintQueries } from './firstPaint.ts';
import { rememberedUser } from './owner.ts';
import { saveAsQueriesChange } from './save.ts';
import { showStoredFirst } from './storedFirst.ts';

function followConnection(): void {
  if (isOffline()) {
    // A ticket left open must quote again before it can be sent.
    void queryClient.resetQueries({
      queryKey: keys.account(currentAccountId(queryClient)).quote(),
    });
  } else {
    refresh(queryClient, []);
  }
}

/** Call it before any query is made. Background work begins once `settled`. */
export function startOfflineCache(settled: Promise<void>): void {
  const isFirstVisit = rememberedUser() === undefined;
  showStoredFirst(queryClient, isFirstVisit);
  keepFirstPaintQueries(queryClient);
  saveAsQueriesChange(queryClient, isFirstVisit ? settled : Promise.resolve());
  watchConnection(isReconnecting);
  connectionChanged.subscribe(followConnection);
  void settled.then(() => keepFetchingAhead(queryClient));
}
