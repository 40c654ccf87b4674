import { noop, useMutation, useQuery, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client';
import type { UserView } from '#shared/views';
import { onAccountChange, wipeOtherAccounts } from './account.ts';
import { api, hasStatus } from './api.ts';
import { keys, type AccountId } from './keys.ts';
import { queryClient } from './queryClient.ts';
import { refresh } from './refresh.ts';

export interface Session {
  user: UserView | null;
  /** `unknown`: the server could not be asked, which is not the same as signed out. */
  status: 'loading' | 'signedIn' | 'signedOut' | 'unknown';
  retry: () => Promise<unknown>;
}

export const sessionQuery = {
  queryKey: keys.session,
  async queryFn(): Promise<UserView | null> {
    try {
      return await api.call('GET /api/auth/user');
    } catch (error) {
      if (hasStatus(error, 401)) return null;
      throw error;
    }
  },
  // Else each component that mounts on seeing `unknown` would ask again, and be unmounted by that.
  retryOnMount: false,
};

let otherTabs: BroadcastChannel | undefined;

/** Reads the session, and from then on keeps the cache to one account's private data. */
export function startSession(): void {
  onAccountChange(queryClient, (accountId) => wipeOtherAccounts(queryClient, accountId));
  // Tabs share the cookie, so they share a login and a sign-out.
  otherTabs = new BroadcastChannel('hunch:session');
  otherTabs.onmessage = () => refresh(queryClient, keys.session);
  // A failure shows as the status `unknown`.
  queryClient.query(sessionQuery).catch(noop);
}

/** Stores the user that a call answered with, or null after signing out. */
export async function setUser(user: UserView | null): Promise<void> {
  // An answer still on its way would bring back the account from before.
  await queryClient.cancelQueries({ queryKey: keys.session });
  queryClient.setQueryData(keys.session, user);
  otherTabs?.postMessage('changed');
}

export function useSession(): Session {
  const { data: user, isLoading, refetch: retry } = useQuery(sessionQuery);
  if (user === undefined) return { user: null, status: isLoading ? 'loading' : 'unknown', retry };
  return { user, status: user ? 'signedIn' : 'signedOut', retry };
}

export function useUser(): UserView | null {
  return useSession().user;
}

export function useAccountId(): AccountId {
  return useUser()?.id ?? null;
}

type UserRoute = 'POST /api/auth/login' | 'POST /api/auth/signup' | 'PATCH /api/user';
type UserMutation<R extends UserRoute> = UseMutationResult<UserView, Error, Input<R>>;

export function useLogIn(): UserMutation<'POST /api/auth/login'> {
  return useMutation({
    mutationFn: (form) => api.call('POST /api/auth/login', form),
    onSuccess: setUser,
  });
}

export function useSignUp(): UserMutation<'POST /api/auth/signup'> {
  return useMutation({
    mutationFn: (form) => api.call('POST /api/auth/signup', form),
    onSuccess: setUser,
  });
}

export function useUpdateProfile(): UserMutation<'PATCH /api/user'> {
  return useMutation({
    mutationFn: (form) => api.call('PATCH /api/user', form),
    onSuccess: setUser,
  });
}

export function useLogOut(): UseMutationResult<null, Error, void> {
  return useMutation({
    mutationFn: () => api.call('POST /api/auth/logout'),
    onSuccess: () => setUser(null),
  });
}
