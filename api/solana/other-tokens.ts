// What a wallet holds besides the USDC in its associated account.
import {
  AccountLayout,
  MintLayout,
  TOKEN_2022_PROGRAM_ID,
  TOKEN_PROGRAM_ID,
} from '@solana/spl-token';
import type { Chain } from './chain.ts';
import { tokenAccountOf } from './tokens.ts';

export interface OtherToken {
  /** The token account, or for SOL the wallet itself. */
  account: string;
  /** Null for SOL. */
  mint: string | null;
  /** In the token's smallest unit. */
  amount: bigint;
  decimals: number;
}

const SOL_DECIMALS = 9;
/** Anyone can hand out worthless tokens by the dozen. */
const MOST_TOKENS = 20;

export async function readOtherTokens(
  { rpc, usdcMint, cluster }: Pick<Chain, 'rpc' | 'usdcMint' | 'cluster'>,
  wallet: string,
): Promise<OtherToken[]> {
  const usdcAccount = tokenAccountOf(wallet, usdcMint);
  const owned = [
    ...(await rpc.tokenAccountsOf(wallet, TOKEN_PROGRAM_ID.toBase58())),
    ...(await rpc.tokenAccountsOf(wallet, TOKEN_2022_PROGRAM_ID.toBase58())),
  ];
  const held = owned
    .filter(({ pubkey }) => pubkey !== usdcAccount)
    .map(({ pubkey, account }) => ({ pubkey, ...AccountLayout.decode(account.data) }))
    .filter(({ amount }) => amount > 0n)
    .slice(0, MOST_TOKENS);
  const [own, ...mints] = await rpc.accounts([wallet, ...held.map(({ mint }) => String(mint))]);

  const tokens = held.map(({ pubkey, mint, amount }, index): OtherToken => {
    const data = mints[index]?.data;
    const decimals = data ? MintLayout.decode(data).decimals : 0;
    return { account: pubkey, mint: String(mint), amount, decimals };
  });
  // The faucet gives SOL along with its USDC, which is nobody's mistake.
  const lamports = cluster === 'localnet' ? 0n : BigInt(own?.lamports ?? 0);
  const sol = { account: wallet, mint: null, amount: lamports, decimals: SOL_DECIMALS };
  return lamports > 0n ? [sol, ...tokens] : tokens;
}
