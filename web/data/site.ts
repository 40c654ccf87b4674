import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Output } from '#shared/client';
import type { SiteView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import type { QueryOf } from './queryClient.ts';

export const siteQuery: QueryOf<SiteView> = {
  queryKey: keys.site,
  queryFn: () => api.call('GET /api/site'),
};

export function useSite(): UseQueryResult<SiteView> {
  return useQuery(siteQuery);
}

/** `terms`, `privacy` or `risk`. */
export function useLegalPage(name: string): UseQueryResult<Output<'GET /api/pages/:name'>> {
  return useQuery({
    queryKey: keys.page(name),
    queryFn: () => api.call('GET /api/pages/:name', { name }),
  });
}
