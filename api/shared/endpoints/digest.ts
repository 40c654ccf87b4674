import { z } from 'zod';
import { DIGEST_CHANNELS, DIGEST_FREQUENCIES } from '../accounts/digest.ts';
import { endpoint } from './endpoint.ts';
import { noContent, nothing, oneOf, requiredText, resourceId, timestamp } from './fields.ts';

const MAX_TIME_ZONE_LENGTH = 64;
const byToken = z.object({ token: resourceId });

export const digestView = z.object({
  /** Null while it is off. */
  subscription: z
    .object({
      frequency: z.enum(DIGEST_FREQUENCIES),
      channel: z.enum(DIGEST_CHANNELS),
      timeZone: z.string(),
      /** It is sent then only if there is something to say. */
      nextAt: timestamp,
    })
    .nullable(),
  /** `unavailable` where the host has no mail server. */
  email: z.enum(['ready', 'unverified', 'unavailable']),
});

export const digestEndpoints = {
  getDigest: endpoint({
    route: 'GET /api/digest',
    access: 'user',
    summary: 'How you get your digest, if at all',
    input: nothing,
    output: digestView,
  }),
  subscribeToDigest: endpoint({
    route: 'PUT /api/digest',
    access: 'user',
    summary: 'Get a digest of what changed in the markets that you hold and watch',
    input: z.object({
      frequency: oneOf(DIGEST_FREQUENCIES),
      channel: oneOf(DIGEST_CHANNELS),
      timeZone: requiredText(MAX_TIME_ZONE_LENGTH).describe('Such as `Europe/Lisbon`'),
    }),
    output: digestView,
    rateLimit: 'writes',
  }),
  stopDigest: endpoint({
    route: 'DELETE /api/digest',
    access: 'user',
    summary: 'Turn your digest off',
    input: nothing,
    output: digestView,
    rateLimit: 'writes',
  }),
  openUnsubscribePage: endpoint({
    route: 'GET /api/digest/unsubscribe',
    access: 'public',
    summary: "A digest's link. It leads to a page with a button, and changes nothing",
    input: byToken,
    output: noContent,
    redirects: true,
  }),
  unsubscribeFromDigest: endpoint({
    route: 'POST /api/digest/unsubscribe',
    access: 'public',
    summary: 'Turn a digest off with no session: RFC 8058, with the token in the query or the body',
    input: byToken,
    output: noContent,
    takesQuery: true,
    repeat: 'harmless',
  }),
};
