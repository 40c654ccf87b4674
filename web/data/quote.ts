import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import type { Input } from '#shared/client';
import type { QuoteView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { useIsOffline } from './offline/connection.ts';
import { useAccountId } from './session.ts';
import { useDebounced } from './useDebounced.ts';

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

/** The engine's quote, asked for again whenever the market moves. Null terms ask for nothing. */
export function useQuote(terms: QuoteTerms | null): Quote {
  const written = JSON.stringify(terms);
  const hasSettled = useDebounced(written, TYPING_PAUSE_MS) === written;
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: keys.account(useAccountId()).quote(terms?.marketId, terms ?? {}),
    queryFn: terms
      ? ({ signal }) => api.call('GET /api/markets/:marketId/quote', terms, { signal })
      : skipToken,
    enabled: hasSettled,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const isOffline = useIsOffline();
  const quote = terms && !error && !isOffline ? data : undefined;
  return { quote, isCurrent: quote !== undefined && !isPlaceholderData, error, refetch };
}
