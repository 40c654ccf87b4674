import type { Input } from '#shared/client/http';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { refreshSecurity } from './security.ts';

export const passkeysQuery = defineQuery({
  scope: 'account',
  key: ['passkeys'],
  fetch: (_, request) => api.call('GET /api/user/passkeys', {}, request),
  staleTime: 0,
});

export async function removePasskey(
  fields: Input<'POST /api/user/passkeys/:id/removal'>,
): Promise<void> {
  await api.call('POST /api/user/passkeys/:id/removal', fields);
  refreshSecurity();
}
