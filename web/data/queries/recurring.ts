import type { Output } from '#shared/client/http';
import { api } from '../api/client.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { CONSOLE } from './operator.ts';

export type Template = Output<'GET /api/operator/recurring'>[number];

export const templatesQuery = defineQuery({
  ...CONSOLE,
  key: ['operator', 'recurring'],
  fetch: (_, request) => api.call('GET /api/operator/recurring', {}, request),
});
