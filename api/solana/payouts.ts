import { createTransferCheckedInstruction } from '@solana/spl-token';
import { ComputeBudgetProgram, PublicKey, SystemProgram } from '@solana/web3.js';
import { refuse, type Refusal } from '../shared/errors.ts';
import { DECIMALS, type Micros } from '../shared/money.ts';
import type { Chain } from './chain.ts';
import { MIN_UNIT_PRICE } from './priority-fees.ts';
import { memoInstruction, sign, type SignedTransaction } from './sending.ts';
import { readTokenAccount, tokenAccountOf } from './tokens.ts';

export interface Payout {
  walletAddress: string;
  amount: Micros;
  /** Keeps two equal payouts apart, which would otherwise share a signature and run once. */
  memo: string;
  /** Its priority fee, in millionths of a lamport for each compute unit. */
  unitPrice: number;
}

const COMPUTE_UNITS = 100_000;
/** In lamports, while the network is not congested. */
export const PRIORITY_FEE = (COMPUTE_UNITS * MIN_UNIT_PRICE) / 1_000_000;

/**
 * Why this address cannot be paid, if it cannot. Hunch never opens a token account for a payout:
 * its owner could close it, keep the rent and ask again until the treasury had no SOL.
 */
export async function payoutProblem(chain: Chain, address: string): Promise<Refusal | undefined> {
  const [{ account: wallet }, { account: tokens }] = await Promise.all([
    chain.rpc.account(address),
    chain.rpc.account(tokenAccountOf(address, chain.usdcMint)),
  ]);
  const isPlain =
    !wallet || (wallet.owner === SystemProgram.programId.toBase58() && wallet.data.length === 0);
  if (!isPlain || !PublicKey.isOnCurve(address) || address === chain.depositAddress) {
    return refuse('invalid', 'This address is not a wallet that Hunch can pay');
  }
  const usdc = readTokenAccount(tokens);
  if (usdc?.owner !== address) {
    const message = 'This wallet has no USDC account. Send it any amount of USDC, then try again';
    return refuse('no_token_account', message);
  }
  if (usdc.frozen) return refuse('no_token_account', "This wallet's USDC account is frozen");
  return undefined;
}

/** Signs with a fresh blockhash, and sends nothing. */
export async function signPayout(chain: Chain, payout: Payout): Promise<SignedTransaction> {
  const instructions = [
    ComputeBudgetProgram.setComputeUnitLimit({ units: COMPUTE_UNITS }),
    ComputeBudgetProgram.setComputeUnitPrice({ microLamports: payout.unitPrice }),
    createTransferCheckedInstruction(
      new PublicKey(chain.depositTokenAccount),
      new PublicKey(chain.usdcMint),
      new PublicKey(tokenAccountOf(payout.walletAddress, chain.usdcMint)),
      chain.treasury.publicKey,
      payout.amount,
      DECIMALS,
    ),
    memoInstruction(payout.memo),
  ];
  return sign(chain.treasury, instructions, await chain.rpc.latestBlockhash());
}
