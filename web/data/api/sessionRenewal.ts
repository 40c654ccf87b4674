// Some changes to an account end all its sessions, and answer with a new one for the caller.
import { noop } from '@tanstack/react-query';
import { apiFetch } from './apiFetch.ts';

const RENEWING_PATHS = new Set([
  '/api/user/password',
  '/api/user/two-factor/on',
  '/api/auth/reset',
]);

let lastRenewal: Promise<void> = Promise.resolve();
let renewalsEnded = 0;

/**
 * A call that left with the old cookie is refused, though its sender is still signed in. Nothing
 * was done for it, so it goes again with the new one.
 */
export async function fetchAcrossRenewal(path: string, init: RequestInit): Promise<Response> {
  const endedBefore = renewalsEnded;
  const sent = apiFetch(path, init);
  if (RENEWING_PATHS.has(path)) {
    lastRenewal = sent.catch(noop).then(() => void (renewalsEnded += 1));
    return sent;
  }
  const response = await sent;
  if (response.status !== 401) return response;
  await lastRenewal;
  return renewalsEnded === endedBefore ? response : apiFetch(path, init);
}
