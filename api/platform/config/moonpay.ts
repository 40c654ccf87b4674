import type { Environment } from './setting-sources.ts';

export interface MoonPayKeys {
  key: string;
  secret: string;
}

export const isLiveKey = (key: string): boolean => key.startsWith('pk_live_');

/** A live key on another cluster would send real USDC to an address that nobody watches. */
export function moonPayProblem(given: Environment): string | undefined {
  const { HUNCH_MOONPAY_KEY: key, HUNCH_MOONPAY_SECRET: secret } = given;
  if (key === undefined && secret === undefined) return undefined;
  if (key === undefined || secret === undefined) {
    return 'HUNCH_MOONPAY_KEY and HUNCH_MOONPAY_SECRET must be set together.';
  }
  // The key is in every link, so the two must not be swapped.
  if (key.startsWith('sk_')) {
    return 'HUNCH_MOONPAY_KEY is a secret key, but it must be the publishable one, which starts with pk_.';
  }
  const isMainnet = given.SOLANA_CLUSTER?.toLowerCase() === 'mainnet-beta';
  if (isLiveKey(key) === isMainnet) return undefined;
  return isMainnet
    ? 'HUNCH_MOONPAY_KEY is a test key, which delivers no USDC, but on mainnet-beta it must be a live one.'
    : 'HUNCH_MOONPAY_KEY is a live key, whose USDC arrives on mainnet-beta, but on this cluster it must be a test one.';
}
