import { z } from 'zod';
import { endpoint } from './endpoint.ts';
import { resourceId } from './fields.ts';

/** Long enough to be unguessable, since the key decrypts the answer that is kept under it. */
export const idempotencyKey = z
  .string()
  .regex(/^[\w-]{32,128}$/, 'must be 32 to 128 random letters, digits, - or _, such as a UUID');

export const writeOutcomeView = z.discriminatedUnion('state', [
  z.object({ state: z.literal('answered'), status: z.number(), body: z.unknown() }),
  z.object({ state: z.literal('running').describe('Ask again') }),
  z.object({ state: z.literal('cancelled').describe('It did nothing, and now never can') }),
  z.object({ state: z.literal('interrupted').describe('It began, and may have taken effect') }),
]);

export const writeEndpoints = {
  settleWrite: endpoint({
    route: 'POST /api/writes/outcome',
    access: 'optional',
    summary: 'Learn how a write with an Idempotency-Key ended; one that has not come is cancelled',
    input: z.object({
      key: idempotencyKey,
      accountId: resourceId.optional().describe('Who sent it. Anyone else is refused'),
    }),
    output: writeOutcomeView,
    rateLimit: 'writes',
    repeat: 'harmless',
  }),
};
