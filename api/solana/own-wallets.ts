// The wallets that Hunch has besides its treasury, and moving USDC between them and it.
import { hkdfSync } from 'node:crypto';
import { createTransferCheckedInstruction } from '@solana/spl-token';
import { ComputeBudgetProgram, Keypair, PublicKey } from '@solana/web3.js';
import { invariant } from '../shared/invariant.ts';
import { DECIMALS, type Micros } from '../shared/money.ts';
import type { Chain } from './chain.ts';
import { memoInstruction, sign, type SignedTransaction } from './sending.ts';
import { readTokenAccount, tokenAccountOf, type TokenAccount } from './tokens.ts';

/** The most that a node reads in one call. */
export const ACCOUNTS_PER_CALL = 100;
const COMPUTE_UNITS = 100_000;

/** People keep their addresses for years, so this must never change. */
export function personalKey(treasury: Keypair, depositReference: string): Keypair {
  const info = `hunch deposit address ${depositReference}`;
  return Keypair.fromSeed(new Uint8Array(hkdfSync('sha256', treasury.secretKey, '', info, 32)));
}

/** The key of the treasury at this address, present or former. */
export function treasuryKeyOf(
  { treasury, formerTreasuries }: Pick<Chain, 'treasury' | 'formerTreasuries'>,
  address: string,
): Keypair {
  const key = [treasury, ...formerTreasuries].find((each) => each.publicKey.toBase58() === address);
  invariant(key, `Hunch has the key of the treasury ${address}`);
  return key;
}

interface WalletAccount {
  address: string;
  tokenAccount: string;
}

/** As of one slot. Null for an account that is not open, or that its wallet has given away. */
export async function readUsdcAccounts(
  { rpc }: Pick<Chain, 'rpc'>,
  wallets: WalletAccount[],
  minContextSlot?: number,
): Promise<{ slot: number; accounts: (TokenAccount | null)[] }> {
  const addresses = wallets.map(({ tokenAccount }) => tokenAccount);
  const { slot, accounts } = await rpc.accountsAsOf(addresses, { minContextSlot });
  const owned = accounts
    .map(readTokenAccount)
    .map((tokens, index) => (tokens?.owner === wallets[index]?.address ? tokens : null));
  return { slot, accounts: owned };
}

interface Sweep {
  from: Keypair;
  amount: Micros;
  memo: string;
  unitPrice: number;
}

/** The treasury pays the fee, so a personal address never needs SOL. */
export async function signSweep(chain: Chain, sweep: Sweep): Promise<SignedTransaction> {
  const { from, amount, memo, unitPrice } = sweep;
  const instructions = [
    ComputeBudgetProgram.setComputeUnitLimit({ units: COMPUTE_UNITS }),
    ComputeBudgetProgram.setComputeUnitPrice({ microLamports: unitPrice }),
    createTransferCheckedInstruction(
      new PublicKey(tokenAccountOf(from.publicKey.toBase58(), chain.usdcMint)),
      new PublicKey(chain.usdcMint),
      new PublicKey(chain.depositTokenAccount),
      from.publicKey,
      amount,
      DECIMALS,
    ),
    memoInstruction(memo),
  ];
  return sign(chain.treasury, instructions, await chain.rpc.latestBlockhash(), [from]);
}
