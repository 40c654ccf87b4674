import { z } from 'zod';
import { MAX_IMAGE_BYTES } from '../images.ts';
import { MAX_LENGTH, MAX_OUTCOMES } from '../limits.ts';
import { endpoint } from './endpoint.ts';
import { oneOf, outcomeIdOrName, requiredText } from './fields.ts';
import { imageId, inMarket, marketView } from './markets.ts';

export const imageEndpoints = {
  uploadImage: endpoint({
    route: 'POST /api/images',
    access: 'user',
    summary: 'Upload a picture. It is removed after a day unless a market shows it',
    input: z.object({
      data: z.base64('must be a file in base64').describe('A JPEG, PNG, WebP, AVIF or GIF file'),
      shape: oneOf(['square', 'whole']).default('square'),
    }),
    output: z.object({ id: z.string(), url: z.string() }),
    rateLimit: 'comments',
    repeat: 'harmless',
    // Base64 takes a third more.
    maxBodyBytes: 1.5 * MAX_IMAGE_BYTES,
  }),
  setMarketImages: endpoint({
    route: 'PATCH /api/markets/:marketId/images',
    access: 'user',
    summary: 'Change the pictures of a market and its outcomes, as its creator or an operator',
    input: inMarket.extend({
      images: z
        .array(
          z.object({
            outcome: outcomeIdOrName.optional().describe("Leave it out for the market's own"),
            imageId: imageId.nullable().describe('Null removes the picture'),
          }),
        )
        .min(1)
        .max(MAX_OUTCOMES + 1),
      reason: requiredText(MAX_LENGTH.reason)
        .optional()
        .describe('Public. An operator must give one'),
    }),
    output: marketView,
    rateLimit: 'writes',
  }),
};
