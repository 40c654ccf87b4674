import type { Input } from '#shared/client/http';
import type { SavedAddressView } from '#shared/views';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refetch, refreshAccount } from '../cache/refresh.ts';

export const savedAddressesQuery = defineQuery({
  scope: 'account',
  key: ['saved-addresses'],
  fetch: (_, request) => api.call('GET /api/user/withdrawal-addresses', {}, request),
  // Time alone ends a wait.
  staleTime: 0,
});

/** What a withdrawal to it would cost now, which depends on the chain. */
export const addressCheckQuery = defineQuery({
  scope: 'account',
  key: ['address-check'],
  fetch: (params: { address: string }, request) =>
    api.call('GET /api/user/withdrawal-addresses/:address', params, request),
  refetchOnWindowFocus: true,
  staleTime: 0,
  gcTime: 0,
});

/** Resolves once the list holds it. */
export async function saveAddress(
  fields: Input<'POST /api/user/withdrawal-addresses'>,
): Promise<SavedAddressView> {
  const saved = await api.call('POST /api/user/withdrawal-addresses', fields);
  await refetch(savedAddressesQuery);
  return saved;
}

export async function removeAddress(address: string): Promise<void> {
  await api.call('DELETE /api/user/withdrawal-addresses/:address', { address });
  refreshAccount();
}
