import { ApiError, createClient } from '#shared/client';
import { createSignal } from './signal.ts';

/** A call found that the session has ended. */
export const unauthorized = createSignal();

async function send(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(path, init);
  // Under /api/auth a 401 is an ordinary answer: a visitor, or a failed login.
  if (response.status === 401 && !path.startsWith('/api/auth/')) {
    const { explanation } = new ApiError(response, await response.clone().text());
    if (explanation.includes('Unauthorized')) unauthorized.emit();
  }
  // A captive portal answers 200 with its own page, which must not pass for data or for success.
  if (response.ok && response.status !== 204) {
    const isJson = response.headers.get('Content-Type')?.includes('json');
    if (!isJson) throw new TypeError(`The answer to ${path} did not come from Hunch`);
  }
  return response;
}

export const api = createClient(send);

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}
