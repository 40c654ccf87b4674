import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import type { InvitationView } from '#shared/views';
import { adoptLook } from '../../venue/look.ts';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import { refresh } from '../cache/refresh.ts';
import { CONSOLE } from './operator.ts';
import { legalPageQuery, siteQuery } from './site.ts';

const PAGE_SIZE = 20;

export const checklistQuery = defineQuery({
  ...CONSOLE,
  key: ['console', 'checklist'],
  fetch: () => api.call('GET /api/operator/checklist'),
});

export const invitationsQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'invitations'],
  fetchPage: (_, cursor) => api.page('GET /api/operator/invitations', { cursor, limit: PAGE_SIZE }),
});

export async function saveLook(changes: Input<'PUT /api/operator/venue'>): Promise<void> {
  adoptLook(await api.call('PUT /api/operator/venue', changes));
  refresh(siteQuery);
  refresh(checklistQuery);
  refresh(legalPageQuery);
}

export function useSaveLegalPage(): UseMutationResult<
  unknown,
  Error,
  Input<'PUT /api/operator/pages/:page'>
> {
  return useMutation({
    mutationFn: (page) => api.call('PUT /api/operator/pages/:page', page),
    onSuccess() {
      refresh(legalPageQuery);
      refresh(checklistQuery);
    },
  });
}

export function useCreateInvitation(): UseMutationResult<
  InvitationView,
  Error,
  Input<'POST /api/operator/invitations'>
> {
  return useMutation({
    mutationFn: (terms) => api.call('POST /api/operator/invitations', terms),
    onSuccess: () => refresh(invitationsQuery),
  });
}
