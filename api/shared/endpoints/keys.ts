import { z } from 'zod';
import { KEY_SCOPES } from '../accounts/keys.ts';
import { MAX_LENGTH, MIN_LIQUIDITY } from '../limits.ts';
import { endpoint } from './endpoint.ts';
import {
  decimal,
  microsAtLeast,
  noContent,
  nothing,
  oneOf,
  requiredText,
  resourceId,
  timestamp,
} from './fields.ts';

export const keyView = z.object({
  id: z.string(),
  name: z.string(),
  scope: z.enum(KEY_SCOPES),
  dailyLimit: decimal.optional().describe('Of a `create` key'),
  ending: z.string().describe("The key's last four characters"),
  createdAt: timestamp,
  lastUsedAt: timestamp.nullable().describe('Right to within a minute'),
});

export const keyEndpoints = {
  createKey: endpoint({
    route: 'POST /api/keys',
    access: 'user',
    summary: 'Make an API key, which only this answer shows',
    input: z.object({
      name: requiredText(MAX_LENGTH.name),
      scope: oneOf(KEY_SCOPES),
      dailyLimit: microsAtLeast(MIN_LIQUIDITY)
        .optional()
        .describe('What a `create` key may put into markets in 24 hours: 1000 by default'),
    }),
    output: keyView.extend({ key: z.string() }),
    rateLimit: 'writes',
  }),
  listKeys: endpoint({
    route: 'GET /api/keys',
    access: 'user',
    summary: "The account's API keys",
    input: nothing,
    output: z.array(keyView),
  }),
  revokeKey: endpoint({
    route: 'DELETE /api/keys/:id',
    access: 'user',
    summary: 'Revoke an API key and close its sockets',
    input: z.object({ id: resourceId }),
    output: noContent,
    rateLimit: 'writes',
  }),
};
