import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import { api } from '../api/client.ts';

export type StatementRange = Pick<Input<'GET /api/portfolio/export.csv'>, 'from' | 'to'>;
type StatementRequest = StatementRange & { filename: string };

/** Gives the file's address once the server has agreed to it, so that a refusal is shown and not saved. */
export function useStatementLink(): UseMutationResult<string, Error, StatementRequest> {
  return useMutation({
    async mutationFn(request: StatementRequest) {
      await api.call('GET /api/portfolio/export.csv', { ...request, check: true });
      const { from, to, filename } = request;
      const query = new URLSearchParams({ ...(from && { from }), ...(to && { to }), filename });
      return `/api/portfolio/export.csv?${query.toString()}`;
    },
  });
}
