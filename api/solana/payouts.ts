import {
  createAssociatedTokenAccountIdempotentInstruction,
  createTransferCheckedInstruction,
  TOKEN_2022_PROGRAM_ID,
  TOKEN_PROGRAM_ID,
} from '@solana/spl-token';
import {
  ComputeBudgetProgram,
  PublicKey,
  SystemProgram,
  type TransactionInstruction,
} from '@solana/web3.js';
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
  /** The treasury then pays the rent of the payee's USDC account. */
  opensAccount?: boolean;
}

const COMPUTE_UNITS = 100_000;
/** In lamports, while the network is not congested. */
export const PRIORITY_FEE = (COMPUTE_UNITS * MIN_UNIT_PRICE) / 1_000_000;

const TOKEN_PROGRAMS = [TOKEN_PROGRAM_ID, TOKEN_2022_PROGRAM_ID].map(String);

/** What an address is, if it is no wallet. USDC that is sent to one of these is lost. */
function otherThanWallet(
  address: string,
  account: { owner: string; data: Uint8Array } | null,
): string | undefined {
  if (account && TOKEN_PROGRAMS.includes(account.owner)) return 'a token account or a mint';
  const isPlain =
    !account || (account.owner === SystemProgram.programId.toBase58() && account.data.length === 0);
  return isPlain && PublicKey.isOnCurve(address) ? undefined : 'a program, or belongs to one';
}

/** Refuses an address that cannot be paid, with or without a USDC account. */
export async function inspectPayee(
  chain: Chain,
  address: string,
): Promise<{ hasUsdcAccount: boolean } | Refusal> {
  const [wallet = null, tokens = null] = await chain.rpc.accounts([
    address,
    tokenAccountOf(address, chain.usdcMint),
  ]);
  const other = otherThanWallet(address, wallet);
  if (other)
    return refuse('invalid', `This address is ${other}, not a wallet that this site can pay`);
  const usdc = readTokenAccount(tokens);
  if (!usdc) return { hasUsdcAccount: false };
  if (usdc.owner !== address) {
    return refuse('no_token_account', "This wallet's USDC account has been given away");
  }
  if (usdc.frozen) return refuse('no_token_account', "This wallet's USDC account is frozen");
  return { hasUsdcAccount: true };
}

export async function hasUsdcAccount({ rpc, usdcMint }: Chain, wallet: string): Promise<boolean> {
  return readTokenAccount((await rpc.account(tokenAccountOf(wallet, usdcMint))).account) !== null;
}

/** Opens a wallet's USDC account if it has none, at the payer's cost. */
export function openUsdcAccount(
  payer: PublicKey,
  wallet: string,
  usdcMint: string,
): TransactionInstruction {
  const account = new PublicKey(tokenAccountOf(wallet, usdcMint));
  const [owner, mint] = [new PublicKey(wallet), new PublicKey(usdcMint)];
  return createAssociatedTokenAccountIdempotentInstruction(payer, account, owner, mint);
}

/** Signs with a fresh blockhash, and sends nothing. */
export async function signPayout(chain: Chain, payout: Payout): Promise<SignedTransaction> {
  const instructions = [
    ComputeBudgetProgram.setComputeUnitLimit({ units: COMPUTE_UNITS }),
    ComputeBudgetProgram.setComputeUnitPrice({ microLamports: payout.unitPrice }),
    ...(payout.opensAccount
      ? [openUsdcAccount(chain.treasury.publicKey, payout.walletAddress, chain.usdcMint)]
      : []),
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
