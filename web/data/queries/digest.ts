import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { DigestChannel, DigestFrequency } from '#shared/accounts/digest';
import type { DigestView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { useAccountId } from '../session/session.ts';

export const digestQuery = defineQuery({
  scope: 'account',
  key: ['digest'],
  fetch: () => api.call('GET /api/digest'),
  // An e-mail's link changes it out of the app's sight.
  staleTime: 0,
  refetchOnWindowFocus: true,
  offline: { hasFigures: false },
});

export interface DigestChoice {
  frequency: DigestFrequency | 'off';
  channel: DigestChannel;
}

/** It comes by the clock of the device on which it was last chosen. */
export function useChooseDigest(): UseMutationResult<DigestView, Error, DigestChoice> {
  const accountId = useAccountId();
  return useMutation({
    // Quick taps reach the server in the order they were made.
    scope: { id: 'digest' },
    mutationFn({ frequency, channel }) {
      if (frequency === 'off') return api.call('DELETE /api/digest');
      const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
      return api.call('PUT /api/digest', { frequency, channel, timeZone });
    },
    onSuccess: (digest) => digestQuery.setData(undefined, digest, accountId),
  });
}
