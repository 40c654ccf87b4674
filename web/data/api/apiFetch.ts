import { noteServerDate } from '#shared/client/server-clock';
import {
  checkConnection,
  connectionChanged,
  isFromHunch,
  isOffline,
  noteAnswer,
  OfflineError,
  requireConnection,
} from './connection.ts';

/** A call that takes this long may be on a network that answers nothing. */
const SLOW_MS = 2_000;

async function fetchFromHunch(path: string, init: RequestInit): Promise<Response> {
  const slowTimer = setTimeout(() => void checkConnection(), SLOW_MS);
  try {
    const sentAt = Date.now();
    const response = await fetch(path, init);
    if (isFromHunch(response)) {
      noteAnswer();
      noteServerDate(response.headers.get('Date'), sentAt);
    }
    // A captive portal answers 200 with its own page, which must not pass for data or for success.
    else if (response.ok) throw new TypeError(`The answer to ${path} did not come from the server`);
    else await checkConnection();
    return response;
  } finally {
    clearTimeout(slowTimer);
  }
}

/** A read that hangs is given up on going offline. */
async function read(path: string, init: RequestInit): Promise<Response> {
  const request = new AbortController();
  const abort = (): void => request.abort();
  init.signal?.throwIfAborted();
  init.signal?.addEventListener('abort', abort);
  const stopWatching = connectionChanged.subscribe(() => {
    if (isOffline()) abort();
  });
  try {
    // After Back or Forward, a browser would otherwise answer from its cache without asking.
    const response = await fetchFromHunch(path, {
      ...init,
      cache: 'no-cache',
      signal: request.signal,
    });
    request.signal.throwIfAborted();
    return response;
  } catch (error) {
    if (!request.signal.aborted) await checkConnection();
    throw isOffline() ? new OfflineError() : error;
  } finally {
    stopWatching();
  }
}

/** `fetch` for the API. A write that fails with an `OfflineError` was never sent. */
export async function apiFetch(path: string, init: RequestInit): Promise<Response> {
  await requireConnection();
  if (init.method === 'GET') return read(path, init);
  try {
    return await fetchFromHunch(path, init);
  } catch (error) {
    void checkConnection();
    throw error;
  }
}
