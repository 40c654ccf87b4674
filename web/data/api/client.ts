import { ApiError, createClient } from '#shared/client/http';
import { isSignOutPending, flushSignOut } from '../session/signOut.ts';
import { fetchAcrossRenewal } from './sessionRenewal.ts';
import { createSignal } from '../util/signal.ts';
import { accountClosed, sendWrite } from '../writes/follow.ts';
import { isFollowed } from '../writes/subjects.ts';

/** A call found that the session has ended. */
export const unauthorized = createSignal();

/** From then until the next login, no session is to be expected. */
let wasClosed = false;
accountClosed.subscribe(() => (wasClosed = true));

export function expectSession(): void {
  wasClosed = false;
}

async function send(path: string, init: RequestInit): Promise<Response> {
  const isLeaving = isSignOutPending();
  if (isLeaving) await flushSignOut();
  const response = await fetchAcrossRenewal(path, init);
  // Under /api/auth a 401 is an ordinary answer: a visitor, or a failed login.
  if (response.status === 401 && !path.startsWith('/api/auth/')) {
    const { code } = new ApiError(response, await response.clone().text());
    const isExpected = isLeaving || isSignOutPending() || wasClosed;
    if (code === 'unauthorized' && !isExpected) unauthorized.emit();
  }
  return response;
}

/** Every write that is not harmless is followed to its end. There is no other way to send one. */
export const api = createClient((path, init, route) =>
  isFollowed(route) ? sendWrite(send, { route, path, init }) : send(path, init),
);

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

export function hasCode(error: unknown, code: ApiError['code']): boolean {
  return error instanceof ApiError && error.code === code;
}
