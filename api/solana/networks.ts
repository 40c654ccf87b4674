import { createHash } from 'node:crypto';
import bs58 from 'bs58';

/** The real clusters. The genesis hash tells them apart, whatever a node's URL claims. */
export const NETWORKS = {
  devnet: {
    genesisHash: 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG',
    usdcMint: '4zMMC9srt5Ri5X14GAgXhaHii3GnPAEERYPJgZJDncDU',
  },
  'mainnet-beta': {
    genesisHash: '5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d',
    usdcMint: 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v',
  },
} as const;

export const MEMO_PROGRAM = 'MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr';
export const MEMO_PROGRAMS: ReadonlySet<string> = new Set([
  MEMO_PROGRAM,
  'Memo1UhkJRfHyvLMcVucJwxXeuD728EqVDDwQDxFMNo',
  'Memo4c2pN8afCj432Lb7RMVKi9PbQnnW7ewFFaV3oAH',
]);

/** Any other hash is that of a local chain, or of something that Hunch does not know. */
export function realClusterOf(genesisHash: string): keyof typeof NETWORKS | undefined {
  const names = Object.keys(NETWORKS) as (keyof typeof NETWORKS)[];
  return names.find((name) => NETWORKS[name].genesisHash === genesisHash);
}

/** A local chain's mint follows from its genesis hash, so a process behind a relay can tell it. */
export function usdcMintOf(genesisHash: string): string {
  const cluster = realClusterOf(genesisHash);
  if (cluster) return NETWORKS[cluster].usdcMint;
  return bs58.encode(createHash('sha256').update(`practice USDC ${genesisHash}`).digest());
}
