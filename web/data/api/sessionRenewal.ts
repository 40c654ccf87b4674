// Some changes to an account end all its sessions, and answer with a new one for the caller.
import { noop } from '@tanstack/react-query';
import type { Route } from '#shared/client/http';
import { apiFetch } from './apiFetch.ts';

const RENEWING = new Set<string>([
  'POST /api/user/password',
  'POST /api/user/two-factor/on',
  'POST /api/auth/reset',
  'POST /api/user/closing',
] satisfies Route[]);

let lastRenewal: Promise<unknown> = Promise.resolve();
let renewalsEnded = 0;

/** A renewal lasts until its end is known, since a lost answer's cookie comes with the look-up. */
export function duringRenewal<T>(route: Route, following: Promise<T>): Promise<T> {
  if (RENEWING.has(route)) {
    lastRenewal = Promise.all([
      lastRenewal,
      following.catch(noop).then(() => (renewalsEnded += 1)),
    ]);
  }
  return following;
}

/**
 * A call that left with the old cookie is refused, though its sender is still signed in. Nothing
 * was done for it, so it goes again with the new one.
 */
export async function fetchAcrossRenewal(path: string, init: RequestInit): Promise<Response> {
  const endedBefore = renewalsEnded;
  const response = await apiFetch(path, init);
  if (response.status !== 401 || RENEWING.has(`${init.method ?? ''} ${path}`)) return response;
  await lastRenewal;
  return renewalsEnded === endedBefore ? response : apiFetch(path, init);
}
