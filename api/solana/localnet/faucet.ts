import { randomUUID } from 'node:crypto';
import {
  createAssociatedTokenAccountIdempotentInstruction,
  createMintToInstruction,
} from '@solana/spl-token';
import { LAMPORTS_PER_SOL, PublicKey, SystemProgram } from '@solana/web3.js';
import { memoInstruction, sign } from '../sending.ts';
import { tokenAccountOf } from '../tokens.ts';
import type { Validator } from './validator.ts';
import { decodeWire } from './wire.ts';

/** Mints USDC to a wallet and tops its SOL up to one, in an ordinary transaction. */
export function fundWallet(
  validator: Validator,
  address: string,
  amount: bigint,
  memo: string | undefined,
): string {
  const { authority, usdcMint } = validator.genesis;
  const payer = authority.publicKey;
  const wallet = new PublicKey(address);
  const mint = new PublicKey(usdcMint);
  const tokens = new PublicKey(tokenAccountOf(address, usdcMint));
  const lamports = Math.max(0, LAMPORTS_PER_SOL - (validator.bank.account(address)?.lamports ?? 0));

  const instructions = [
    SystemProgram.transfer({ fromPubkey: payer, toPubkey: wallet, lamports }),
    createAssociatedTokenAccountIdempotentInstruction(payer, tokens, wallet, mint),
    createMintToInstruction(mint, tokens, payer, amount),
    // Without a memo of its own, a second equal gift in the same block would count as a repeat.
    memoInstruction(memo ?? `faucet:${randomUUID()}`),
  ];
  const lifetime = { ...validator.blocks.latest(), slot: validator.slot() };
  const { base64 } = sign(authority, instructions, lifetime);
  return validator.submit(decodeWire(Buffer.from(base64, 'base64')), { preflight: true });
}
