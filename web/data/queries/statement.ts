import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input } from '#shared/client/http';
import { api } from '../api/client.ts';

export type StatementRange = Input<'GET /api/portfolio/export.csv'>;

/** Fetched rather than linked to, so that a refusal is shown and not saved as the file. */
export function useStatementFile(): UseMutationResult<Blob, Error, StatementRange> {
  return useMutation({
    async mutationFn(range: StatementRange) {
      const csv = await api.call('GET /api/portfolio/export.csv', range);
      // Reading the answer as text dropped its byte order mark.
      return new Blob(['\uFEFF', csv], { type: 'text/csv' });
    },
  });
}
