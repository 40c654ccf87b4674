import {
  ACCOUNT_SIZE,
  AccountLayout,
  AccountState,
  getAssociatedTokenAddressSync,
  TOKEN_PROGRAM_ID,
} from '@solana/spl-token';
import { PublicKey } from '@solana/web3.js';

export interface TokenAccount {
  mint: string;
  owner: string;
  amount: bigint;
  frozen: boolean;
}

/** The associated token account: where a wallet keeps a mint's tokens. */
export function tokenAccountOf(wallet: string, mint: string): string {
  return getAssociatedTokenAddressSync(new PublicKey(mint), new PublicKey(wallet), true).toBase58();
}

/** Null for anything but an open account of the Token program. */
export function readTokenAccount(
  account: { owner: string; data: Uint8Array } | null,
): TokenAccount | null {
  if (account?.owner !== TOKEN_PROGRAM_ID.toBase58()) return null;
  if (account.data.length !== ACCOUNT_SIZE) return null;
  const { mint, owner, amount, state } = AccountLayout.decode(account.data);
  if (state === AccountState.Uninitialized) return null;
  const frozen = state === AccountState.Frozen;
  return { mint: mint.toBase58(), owner: owner.toBase58(), amount, frozen };
}
