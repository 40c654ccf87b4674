import { ComputeBudgetProgram, PublicKey, SystemProgram } from '@solana/web3.js';
import type { Chain } from './chain.ts';
import { estimateUnitPrice } from './priority-fees.ts';
import { memoInstruction, sign, type SignedTransaction } from './sending.ts';

/** The Memo program's cost grows with the text. */
const COMPUTE_UNITS = 200_000;

/** A memo of the treasury's that is listed in another address's history. Nothing moves. */
export async function signPublicMemo(
  chain: Chain,
  memo: string,
  listedAt: string,
): Promise<SignedTransaction> {
  const { publicKey } = chain.treasury;
  // The Memo program takes only signers, and the System program ignores an account too many.
  const naming = SystemProgram.transfer({
    fromPubkey: publicKey,
    toPubkey: publicKey,
    lamports: 0,
  });
  naming.keys.push({ pubkey: new PublicKey(listedAt), isSigner: false, isWritable: false });
  const instructions = [
    ComputeBudgetProgram.setComputeUnitLimit({ units: COMPUTE_UNITS }),
    ComputeBudgetProgram.setComputeUnitPrice({ microLamports: await estimateUnitPrice(chain) }),
    naming,
    memoInstruction(memo),
  ];
  return sign(chain.treasury, instructions, await chain.rpc.latestBlockhash());
}
