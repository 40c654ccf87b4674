import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';

/** Earnings rise about once a minute, with no live message. */
const POLL_MS = 30_000;

export const rewardsQuery = defineQuery({
  scope: 'viewer',
  key: ['rewards'],
  fetch: () => api.call('GET /api/rewards'),
  staleTime: 0,
  refetchInterval: POLL_MS,
  offline: { hasFigures: true },
});

export const rewardsConsoleQuery = defineQuery({
  scope: 'account',
  key: ['rewards-console'],
  fetch: () => api.call('GET /api/operator/rewards'),
  staleTime: 0,
  refetchInterval: POLL_MS,
});
