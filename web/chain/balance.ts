import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { fromDecimal, type Micros } from '#shared/money';
import { api } from '../data/api/client.ts';
import { defineQuery } from '../data/cache/defineQuery.ts';
import { useData } from '../data/cache/useData.ts';
import { refetch, refresh } from '../data/cache/refresh.ts';
import { useConnected } from './connection.ts';

const REFRESH_AFTER_TRANSFER_MS = 2_000;

export interface WalletBalance {
  /** Null with no wallet, while it loads, and when the last read failed. Unknown is not zero. */
  usdc: Micros | null;
  isLoading: boolean;
  isFetching: boolean;
  error: Error | null;
  readAt: number;
  refetch: () => Promise<{ error: Error | null }>;
}

export async function readWalletUsdc(walletAddress: string, signal?: AbortSignal): Promise<Micros> {
  const route = 'GET /api/solana/usdc-balance/:walletAddress';
  return fromDecimal((await api.call(route, { walletAddress }, { signal })).balance);
}

const walletUsdcQuery = defineQuery({
  scope: 'public',
  key: ['wallet-usdc'],
  fetch: ({ address }: { address: string }, { signal }) => readWalletUsdc(address, signal),
  staleTime: 2_000,
  gcTime: 0,
  // Nothing announces money that reaches the wallet from elsewhere.
  refetchOnWindowFocus: true,
});

/** The connected wallet's USDC on chain. */
export function useWalletBalance(): WalletBalance {
  const address = useConnected()?.address ?? '';
  const { data, error, isLoading, isFetching, dataUpdatedAt, refetch } = useData(
    walletUsdcQuery,
    { address },
    { enabled: address !== '' },
  );
  const usdc = error ? null : (data ?? null);
  return { usdc, isLoading, isFetching, error, readAt: dataUpdatedAt, refetch };
}

/** Now, and once more for a node that is a little behind. */
export function refreshWalletBalance(): void {
  refresh(walletUsdcQuery);
  setTimeout(() => refresh(walletUsdcQuery), REFRESH_AFTER_TRANSFER_MS);
}

/** Takes the wallet's address. */
export function useFaucet(): UseMutationResult<unknown, Error, string> {
  return useMutation({
    mutationFn: (walletAddress) => api.call('POST /api/practice/faucet', { walletAddress }),
    onSuccess: () => refetch(walletUsdcQuery),
  });
}
