// Asks Hunch how a write ended, for as long as that takes.
import { ApiError, createClient, type Output } from '#shared/client/http';
import { RECEIPT_LIFETIME_MS } from '#shared/client/writes';
import { DAY } from '#shared/time';
import { apiFetch } from '../api/apiFetch.ts';
import { flushSignOut } from '../session/signOut.ts';
import { sleep } from '../util/sleep.ts';
import type { Write } from './journal.ts';

/** With no answer for this long, a request is given up. Its write is then looked up. */
export const ANSWER_TIMEOUT_MS = 10_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 3_000;
/** Near the end of a receipt's life, its absence proves nothing. */
const MAX_AGE_MS = RECEIPT_LIFETIME_MS - DAY;

export type Outcome = Exclude<Output<'POST /api/writes/outcome'>, { state: 'running' }>;

/** Not the app's client, whose refused calls wait for this one to bring a new session. */
const bare = createClient(apiFetch);

/** The limit covers the answer's body too. */
export async function inTime<T>(request: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), ANSWER_TIMEOUT_MS);
  try {
    return await request(controller.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Null if its account is not signed in, so that Hunch will not say. */
export async function lookUp({ key, accountId, sentAt }: Write): Promise<Outcome | null> {
  const input = { key, accountId: accountId ?? undefined };
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      await flushSignOut();
      const outcome = await inTime((signal) =>
        bare.call('POST /api/writes/outcome', input, { signal }),
      );
      const isForgotten = outcome.state === 'cancelled' && Date.now() - sentAt > MAX_AGE_MS;
      if (isForgotten) return { state: 'interrupted' };
      if (outcome.state !== 'running') return outcome;
    } catch (error) {
      const code = error instanceof ApiError && error.code;
      if (code === 'unauthorized' || code === 'forbidden') return null;
    }
    await sleep(pause);
  }
}
