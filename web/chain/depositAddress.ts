import bs58 from 'bs58';
import { useId } from 'react';
import type { Cluster } from '#shared/custody/clusters';
import { DEPOSITS_PAUSED } from '#shared/custody/treasury';
import type { SolanaConfigView } from '#shared/views';
import { api } from '../data/api/client.ts';
import { defineQuery } from '../data/cache/defineQuery.ts';
import { useData } from '../data/cache/useData.ts';
import { timeLimit } from './rpc.ts';
import { WalletError } from './wallet.ts';

export interface DepositTarget {
  cluster: Cluster;
  usdcMint: string;
  /** The platform's wallet, not its token account. */
  address: string;
}

const UNVERIFIED =
  'Unable to verify platform security settings. Please check your internet connection and try again.';
const PLACEHOLDER = /placeholder|replace_?me|your_|_here/i;
const BLOCKED = new Set([
  '11111111111111111111111111111111', // The System program
  'TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA', // The Token program
  'vines1vzrYbzLMRdu58ou5XTby4qAqVRLmqo36NKPTg', // A demo address that tutorials pass around
]);

function criticalProblem(address: string, config: SolanaConfigView): string | undefined {
  if (PLACEHOLDER.test(address) || BLOCKED.has(address) || address === config.usdcMint) {
    return 'is a placeholder or system address';
  }
  if (config.cluster === 'mainnet-beta') {
    const { devnet, localnet } = config.platformDepositAddresses;
    if (address.length < 32) return 'is not a valid mainnet address';
    if (address === devnet || address === localnet) return 'is a development address on mainnet';
  }
  return bs58.decodeUnsafe(address)?.length === 32 ? undefined : 'has an invalid format';
}

/** Throws unless money may be sent to the address that the server names. */
export function checkedTarget(config: SolanaConfigView): DepositTarget {
  const { cluster, usdcMint } = config;
  const address = config.platformDepositAddresses[cluster];
  if (!address) throw new WalletError(`No platform deposit address configured for ${cluster}`);
  if (config.treasuryFrozen) throw new WalletError(DEPOSITS_PAUSED);
  const problem = criticalProblem(address, config);
  if (!problem) return { cluster, usdcMint, address };
  throw new WalletError(
    `SECURITY ERROR: The deposit address ${problem}. ` +
      `Deposits are not secure for ${cluster}. Please contact support.`,
  );
}

/** Asks the server every time. An address from a cache could be one that is no longer watched. */
export async function fetchDepositTarget(): Promise<DepositTarget> {
  const config = await api.call('GET /api/solana/config', {}, timeLimit()).catch(() => {
    throw new WalletError(UNVERIFIED);
  });
  return checkedTarget(config);
}

export interface LoadedTarget {
  target: DepositTarget | undefined;
  error: Error | null;
  /** The treasury is frozen, as `error` explains. */
  isPaused: boolean;
  reload: () => Promise<{ data?: DepositTarget; error: Error | null }>;
}

export const isUnreachable = (error: Error | null): boolean => error?.message === UNVERIFIED;

const depositTargetQuery = defineQuery<DepositTarget, { caller: string }>({
  scope: 'public',
  key: ['deposit-address'],
  fetch: () => fetchDepositTarget(),
  gcTime: 0,
});

/** Read when the caller mounts, under a key of its own, so that nothing is shared or kept. */
export function useDepositTarget(): LoadedTarget {
  const { data, error, refetch } = useData(depositTargetQuery, { caller: useId() });
  const isPaused = error?.message === DEPOSITS_PAUSED;
  return { target: error ? undefined : data, error, isPaused, reload: refetch };
}
