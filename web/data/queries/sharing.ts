import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';

/** The trader's own cards of one position. */
export const sharesQuery = defineQuery({
  scope: 'account',
  key: ['shares'],
  fetch: (params: { positionId: string }, request) => api.call('GET /api/shares', params, request),
});

/** Not kept for offline reading, since its owner may revoke it. */
export const sharedCardQuery = defineQuery({
  scope: 'public',
  key: ['shared-card'],
  fetch: (params: { token: string }, request) =>
    api.call('GET /api/shares/:token', params, request),
});
