export const CLUSTERS = ['localnet', 'devnet', 'mainnet-beta'] as const;
export type Cluster = (typeof CLUSTERS)[number];

/** The memo that tells Hunch whose transfer this is. The suffix keeps equal transfers apart. */
export function depositMemo(depositReference: string, uniqueSuffix: string): string {
  return `hunch:${depositReference}:${uniqueSuffix}`;
}

/** Null on localnet, which no explorer can see. */
export function explorerUrl(cluster: Cluster, kind: 'tx' | 'address', id: string): string | null {
  if (cluster === 'localnet') return null;
  return `https://explorer.solana.com/${kind}/${encodeURIComponent(id)}?cluster=${cluster}`;
}

export const PUBLIC_NODES = {
  localnet: undefined,
  devnet: 'https://api.devnet.solana.com',
  'mainnet-beta': 'https://api.mainnet.solana.com',
} as const satisfies Record<Cluster, string | undefined>;
