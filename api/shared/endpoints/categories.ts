import { z } from 'zod';
import { endpoint } from './endpoint.ts';
import { nothing } from './fields.ts';
import { categoryView } from './markets.ts';

export const categoryEndpoints = {
  listCategories: endpoint({
    route: 'GET /api/categories',
    access: 'public',
    summary: 'The categories, each with its count of active markets',
    input: nothing,
    output: z.array(categoryView.extend({ marketCount: z.number() })),
  }),
};
