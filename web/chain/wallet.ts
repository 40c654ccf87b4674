import type { VersionedTransaction } from '@solana/web3.js';

/** `mobile` is a wallet app on Android. A wallet of the Wallet Standard goes by its name. */
export type WalletKind = 'phantom' | 'practice' | 'mobile' | `standard:${string}`;

const NAMES: Partial<Record<WalletKind, string>> = {
  phantom: 'Phantom',
  practice: 'Practice wallet',
  mobile: 'Wallet app',
};

export function walletName(kind: WalletKind): string {
  return NAMES[kind] ?? kind.slice('standard:'.length);
}

/** What Hunch needs of a wallet. Addresses and transaction signatures are base58. */
export interface Wallet {
  kind: WalletKind;
  /** The picture that the wallet gives of itself. */
  icon?: string;
  /** May ask the user. Resolves with the address. */
  connect: () => Promise<string>;
  /** The account now selected, if it may be had without asking. */
  trustedAddress: () => Promise<string | null>;
  disconnect: () => Promise<void>;
  /** Tells of a change made in the wallet: another account, or null for none. */
  watch: (listener: (address: string | null) => void) => () => void;
  signMessage: (message: Uint8Array) => Promise<Uint8Array>;
  /** The wallet may add instructions, so only the transaction that comes back counts. */
  sign: (transaction: VersionedTransaction) => Promise<VersionedTransaction>;
  /** Absent from a wallet that has no node of its own. */
  signAndSend?: (transaction: VersionedTransaction) => Promise<string>;
}

/** A failure whose message is meant for the trader. */
export class WalletError extends Error {
  override readonly name = 'WalletError';
}

export const NOT_CONNECTED = 'Wallet not connected';
export const PHANTOM_NOT_FOUND = 'Phantom wallet not found';
