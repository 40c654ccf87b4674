// The stand-in for a card provider. As a real one does, it transfers USDC from a wallet of its own.
import { createTransferCheckedInstruction } from '@solana/spl-token';
import { Keypair, PublicKey } from '@solana/web3.js';
import { DECIMALS, type Micros } from '../../shared/money.ts';
import {
  openUsdcAccount,
  sign,
  tokenAccountOf,
  type Chain,
  type Practice,
} from '../../solana/index.ts';

/** Resolves with the signature. */
export async function deliverPurchase(
  { rpc, usdcMint }: Chain,
  practice: Practice,
  { to, amount }: { to: string; amount: Micros },
): Promise<string> {
  const seller = Keypair.generate();
  const [owner, from] = [seller.publicKey, seller.publicKey.toBase58()];
  const usdcOf = (wallet: string): PublicKey => new PublicKey(tokenAccountOf(wallet, usdcMint));
  const mint = new PublicKey(usdcMint);
  await practice.fund(from, amount);
  const instructions = [
    openUsdcAccount(owner, to, usdcMint),
    createTransferCheckedInstruction(usdcOf(from), mint, usdcOf(to), owner, amount, DECIMALS),
  ];
  const { base64, signature } = sign(seller, instructions, await rpc.latestBlockhash());
  await rpc.sendTransaction(base64);
  return signature;
}
