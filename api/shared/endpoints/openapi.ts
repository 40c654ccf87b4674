import { z } from 'zod';
import type { OpenApiDocument } from '../openapi.ts';
import { endpoint } from './endpoint.ts';
import { nothing } from './fields.ts';

export const openApiEndpoints = {
  openApi: endpoint({
    route: 'GET /api/openapi.json',
    access: 'public',
    summary: 'This API, described in OpenAPI 3.1',
    input: nothing,
    // The rest of its shape is the standard's to give.
    output: z.looseObject({
      openapi: z.literal('3.1.0'),
    }) as z.ZodType as z.ZodType<OpenApiDocument>,
  }),
};
