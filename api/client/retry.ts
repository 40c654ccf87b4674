import { setTimeout as sleep } from 'node:timers/promises';

export interface RetryOptions {
  /** How long one try may take. */
  timeoutMs: number;
  /** No try begins later than this after the first. */
  retryForMs: number;
}

/** The last two come from a proxy whose Hunch is away. */
const WORTH_ANOTHER_TRY = new Set([429, 503, 502, 504]);
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2_000;

/** No try was answered. A write may or may not have happened, and its id still finds out. */
export class NoAnswerError extends Error {
  override readonly name = 'NoAnswerError';
}

/** Reads the body too, since an answer that is cut short is as lost as one that never came. */
async function fetchWhole(url: string, init: RequestInit, timeoutMs: number): Promise<Response> {
  const request = new AbortController();
  const abort = (): void => request.abort();
  const timer = setTimeout(abort, timeoutMs);
  init.signal?.addEventListener('abort', abort);
  try {
    const response = await fetch(url, { ...init, signal: request.signal });
    return new Response(response.body && (await response.arrayBuffer()), response);
  } finally {
    clearTimeout(timer);
    init.signal?.removeEventListener('abort', abort);
  }
}

function pauseAfter(tries: number, response: Response | undefined): number {
  const asked = Number(response?.headers.get('Retry-After')) * 1_000 || 0;
  // The random part keeps programs that were cut off together from all coming back together.
  const backoff = Math.min(FIRST_PAUSE_MS * 2 ** (tries - 1), LONGEST_PAUSE_MS);
  return asked + backoff * (0.5 + Math.random() / 2);
}

/** Sends the same bytes, and so the same ids, until there is an answer worth giving back. */
export async function fetchWithRetries(
  url: string,
  init: RequestInit,
  { timeoutMs, retryForMs }: RetryOptions,
): Promise<Response> {
  const signal = init.signal ?? undefined;
  const deadline = performance.now() + retryForMs;
  signal?.throwIfAborted();
  for (let tries = 1; ; tries++) {
    const result = await fetchWhole(url, init, timeoutMs).catch(
      (cause: unknown) => new NoAnswerError(`No answer from ${url}`, { cause }),
    );
    signal?.throwIfAborted();
    const response = result instanceof Response ? result : undefined;
    if (response && !WORTH_ANOTHER_TRY.has(response.status)) return response;

    const pause = pauseAfter(tries, response);
    if (performance.now() + pause <= deadline) await sleep(pause, undefined, { signal });
    else if (result instanceof Response) return result;
    else throw result;
  }
}
