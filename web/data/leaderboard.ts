// None of these is sent live, so each is read anew by every screen that shows it.
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Period } from '#shared/leaderboard';
import type { AccuracyView, LeaderboardView, ProfileView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { useAccountId } from './session.ts';

/** Under the account's key, since it holds the caller's own line. */
export function useLeaderboard(period: Period, category?: string): UseQueryResult<LeaderboardView> {
  return useQuery({
    queryKey: [...keys.account(useAccountId()).all, 'leaderboard', { period, category }],
    queryFn: ({ signal }) => api.call('GET /api/leaderboard', { period, category }, { signal }),
    staleTime: 0,
  });
}

export function useProfile(handle: string): UseQueryResult<ProfileView> {
  return useQuery({
    queryKey: ['profile', handle],
    queryFn: ({ signal }) => api.call('GET /api/profiles/:handle', { handle }, { signal }),
    staleTime: 0,
  });
}

export function useAccuracy(category?: string): UseQueryResult<AccuracyView> {
  return useQuery({
    queryKey: ['accuracy', { category }],
    queryFn: ({ signal }) => api.call('GET /api/accuracy', { category }, { signal }),
    staleTime: 0,
  });
}
