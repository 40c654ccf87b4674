import { PublicKey, Transaction, TransactionInstruction, type Signer } from '@solana/web3.js';
import bs58 from 'bs58';
import { invariant } from '../shared/invariant.ts';
import { MEMO_PROGRAM } from './networks.ts';
import type { Lifetime, Rpc } from './rpc.ts';

/** All that is needed to send a transaction again, and to know when it can no longer land. */
export interface SignedTransaction {
  signature: string;
  base64: string;
  signedAtSlot: number;
  lastValidBlockHeight: number;
}

/**
 * `expired` says that the bytes can land in no slot after `bySlot`, and that the node has no record
 * of them. It does not say that they never landed: a node's history can have holes.
 */
export type Fate =
  | { is: 'landed'; slot: number }
  | { is: 'expired'; bySlot: number }
  | { is: 'failed' | 'undecided' };

export function memoInstruction(text: string): TransactionInstruction {
  const programId = new PublicKey(MEMO_PROGRAM);
  return new TransactionInstruction({ programId, keys: [], data: Buffer.from(text) });
}

export function sign(
  payer: Signer,
  instructions: TransactionInstruction[],
  { slot, ...lifetime }: Lifetime,
  cosigners: Signer[] = [],
): SignedTransaction {
  const transaction = new Transaction({ feePayer: payer.publicKey, ...lifetime });
  transaction.add(...instructions).sign(payer, ...cosigners);
  invariant(transaction.signature, 'a signed transaction has a signature');
  return {
    signature: bs58.encode(transaction.signature),
    base64: transaction.serialize({ verifySignatures: false }).toString('base64'),
    signedAtSlot: slot,
    lastValidBlockHeight: lifetime.lastValidBlockHeight,
  };
}

/**
 * The height comes first, so that a transaction cannot land between the two questions unseen.
 * Nodes behind one URL lag each other, so "not seen" counts only from one that has reached it.
 */
export async function fatesOf(rpc: Rpc, sent: readonly SignedTransaction[]): Promise<Fate[]> {
  if (sent.length === 0) return [];
  const finalized = await rpc.finalizedBlock();
  const { slot, statuses } = await rpc.statuses(sent.map(({ signature }) => signature));
  return sent.map(({ lastValidBlockHeight }, position): Fate => {
    const status = statuses[position];
    if (status) {
      if (status.confirmationStatus !== 'finalized') return { is: 'undecided' };
      return status.err === null ? { is: 'landed', slot: status.slot } : { is: 'failed' };
    }
    const expired = finalized.blockHeight > lastValidBlockHeight && slot >= finalized.absoluteSlot;
    return expired ? { is: 'expired', bySlot: finalized.absoluteSlot } : { is: 'undecided' };
  });
}
