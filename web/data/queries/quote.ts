import type { Input } from '#shared/client/http';
import type { QuoteView } from '#shared/views';
import { api } from '../api/client.ts';
import { useIsOffline } from '../api/connection.ts';
import { defineQuery } from '../cache/defineQuery.ts';
import { useData } from '../cache/useData.ts';
import { useDebounced } from '../util/useDebounced.ts';

export type QuoteTerms = Input<'GET /api/markets/:marketId/quote'>;

export interface Quote {
  /** While new terms are being quoted this is the last quote, so that the ticket holds still. */
  quote: QuoteView | undefined;
  /** Whether `quote` is for the terms given. Send an order only when it is. */
  isCurrent: boolean;
  error: Error | null;
  refetch: () => Promise<unknown>;
}

const TYPING_PAUSE_MS = 150;

const quoteQuery = defineQuery({
  scope: 'viewer',
  key: ['quote'],
  fetch: async (terms: QuoteTerms | null, request) =>
    terms && api.call('GET /api/markets/:marketId/quote', terms, request),
  gcTime: 0,
  keepPrevious: true,
  // A ticket left open must quote again before it can be sent.
  offline: 'discard',
  live: { odds_update: 'refresh', trading_status: 'refresh', order: 'refresh' },
});

/** The engine's quote, asked for again whenever the market moves. Null terms ask for nothing. */
export function useQuote(terms: QuoteTerms | null): Quote {
  const written = JSON.stringify(terms);
  const hasSettled = useDebounced(written, TYPING_PAUSE_MS) === written;
  const { data, error, isPlaceholderData, refetch } = useData(quoteQuery, terms, {
    enabled: hasSettled && terms !== null,
  });
  const isOffline = useIsOffline();
  const quote = terms && !error && !isOffline ? (data ?? undefined) : undefined;
  return { quote, isCurrent: quote !== undefined && !isPlaceholderData, error, refetch };
}
