// None of these is sent live, so each is read anew by every screen that shows it.
import type { Period } from '#shared/markets/leaderboard';
import type { AccuracyView, LeaderboardView, ProfileView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';

export const leaderboardQuery = defineQuery<LeaderboardView, { period: Period; category?: string }>(
  {
    // It holds the caller's own line.
    scope: 'viewer',
    key: ['leaderboard'],
    fetch: (params, request) => api.call('GET /api/leaderboard', params, request),
    staleTime: 0,
    offline: { hasFigures: true },
  },
);

export const profileQuery = defineQuery<ProfileView, { handle: string }>({
  // A private trader can read their own.
  scope: 'viewer',
  key: ['profile'],
  fetch: (params, request) => api.call('GET /api/profiles/:handle', params, request),
  staleTime: 0,
  offline: { hasFigures: true },
});

export const accuracyQuery = defineQuery<AccuracyView, { category?: string }>({
  scope: 'public',
  key: ['accuracy'],
  fetch: (params, request) => api.call('GET /api/accuracy', params, request),
  staleTime: 0,
  offline: { hasFigures: true },
});
