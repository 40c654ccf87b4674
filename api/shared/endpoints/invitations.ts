import { z } from 'zod';
import { MAX_INVITATION_DAYS, MAX_INVITATION_USES, SIGN_UP_MODES } from '../venue/invitations.ts';
import { withReason } from './console.ts';
import { endpoint } from './endpoint.ts';
import { oneOf, paging, resourceId, timestamp } from './fields.ts';

export const invitationView = z.object({
  id: z.string(),
  code: z.string(),
  link: z.string(),
  note: z.string().describe('The reason for which it was made'),
  uses: z.number(),
  maxUses: z.number(),
  status: z.enum(['open', 'used_up', 'expired', 'revoked']),
  createdAt: timestamp,
  expiresAt: timestamp.nullable(),
});

function upTo(most: number): z.ZodNumber {
  const message = `must be a whole number from 1 to ${most.toLocaleString('en-US')}`;
  return z.number(message).int(message).min(1, message).max(most, message);
}

export const invitationEndpoints = {
  setSignUp: endpoint({
    route: 'PUT /api/operator/sign-up',
    access: 'operator',
    summary: 'Open sign-up to everyone, or only to those with an invitation',
    input: withReason.extend({ mode: oneOf(SIGN_UP_MODES) }),
    output: z.object({ mode: z.enum(SIGN_UP_MODES) }),
  }),
  createInvitation: endpoint({
    route: 'POST /api/operator/invitations',
    access: 'operator',
    summary: 'Make an invitation, which is a code and its link',
    input: withReason.extend({
      maxUses: upTo(MAX_INVITATION_USES).default(1),
      days: upTo(MAX_INVITATION_DAYS).nullable().default(7).describe('Null never expires'),
    }),
    output: invitationView,
  }),
  listInvitations: endpoint({
    route: 'GET /api/operator/invitations',
    access: 'operator',
    summary: 'The invitations, newest first',
    input: z.object(paging),
    output: z.array(invitationView),
    paged: true,
  }),
  revokeInvitation: endpoint({
    route: 'POST /api/operator/invitations/:id/revoke',
    access: 'operator',
    summary: 'End an invitation. The accounts that it let in stay',
    input: withReason.extend({ id: resourceId }),
    output: invitationView,
  }),
};
