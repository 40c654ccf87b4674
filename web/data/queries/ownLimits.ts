import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';

export const ownLimitsQuery = defineQuery({
  scope: 'account',
  key: ['own-limits'],
  fetch: () => api.call('GET /api/user/limits'),
  // Time alone changes it.
  staleTime: 0,
  offline: { hasFigures: false },
});
