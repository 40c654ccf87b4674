import type { StatementPart } from '#shared/support';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import { CONSOLE } from './operator.ts';

const limit = 20;

/** Each read is logged as a look, so none is made by a timer while nobody is looking. */
const ON_REQUEST = { ...CONSOLE, refetchInterval: undefined, live: undefined };

interface OfAccount {
  accountId: string;
}

export const accountDetailQuery = defineQuery({
  ...ON_REQUEST,
  key: ['console', 'account'],
  fetch: (params: OfAccount) => api.call('GET /api/operator/accounts/:accountId', params),
});

export const accountStatementQuery = definePagedQuery({
  ...ON_REQUEST,
  key: ['console', 'account-statement'],
  fetchPage: (params: OfAccount & { part: StatementPart }, cursor) =>
    api.page('GET /api/operator/accounts/:accountId/transactions', { ...params, cursor, limit }),
});

export const accountWithdrawalsQuery = definePagedQuery({
  ...ON_REQUEST,
  key: ['console', 'account-withdrawals'],
  fetchPage: (params: OfAccount, cursor) =>
    api.page('GET /api/operator/accounts/:accountId/withdrawals', { ...params, cursor, limit }),
});

export const accountPositionsQuery = definePagedQuery({
  ...ON_REQUEST,
  key: ['console', 'account-positions'],
  fetchPage: (params: OfAccount, cursor) =>
    api.page('GET /api/operator/accounts/:accountId/positions', { ...params, cursor, limit }),
});

export const accountSessionsQuery = definePagedQuery({
  ...ON_REQUEST,
  key: ['console', 'account-sessions'],
  fetchPage: (params: OfAccount, cursor) =>
    api.page('GET /api/operator/accounts/:accountId/sessions', { ...params, cursor, limit }),
});

export const accountNotesQuery = definePagedQuery({
  ...ON_REQUEST,
  key: ['console', 'account-notes'],
  fetchPage: (params: OfAccount, cursor) =>
    api.page('GET /api/operator/accounts/:accountId/notes', { ...params, cursor, limit }),
});

export const looksQuery = definePagedQuery({
  ...CONSOLE,
  key: ['console', 'looks'],
  fetchPage: (params: Partial<OfAccount>, cursor) =>
    api.page('GET /api/operator/looks', { ...params, cursor, limit }),
});

export const traceQuery = defineQuery({
  ...ON_REQUEST,
  key: ['console', 'trace'],
  fetch: (params: { txSignature: string }) => api.call('GET /api/operator/transfer', params),
});
