import { z } from 'zod';
import { MAX_RESUMED_AT_ONCE } from '../controls.ts';
import { withReason } from './console.ts';
import { endpoint } from './endpoint.ts';
import { decimal, paging, resourceId } from './fields.ts';
import { marketView } from './markets.ts';

export const reviewEntryView = z.object({
  market: marketView,
  /** The dollars that its result has yet to pay. */
  collateral: decimal,
  /** An operator has halted it too, which the end of its review does not undo. */
  staysHalted: z.boolean(),
});

export const restoreEndpoints = {
  listUnderReview: endpoint({
    route: 'GET /api/operator/review',
    access: 'operator',
    summary: 'The markets that wait for review after a restore, those that end first coming first',
    input: z.object(paging),
    output: z.array(reviewEntryView),
    paged: true,
  }),
  resumeReviewed: endpoint({
    route: 'POST /api/operator/review/resume',
    access: 'operator',
    summary: 'Let reviewed markets trade, become final and pay again',
    input: withReason.extend({ marketIds: z.array(resourceId).min(1).max(MAX_RESUMED_AT_ONCE) }),
    output: z.object({ resumed: z.array(z.string()) }),
    rateLimit: 'writes',
  }),
};
