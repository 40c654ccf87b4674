import { PublicKey, Transaction, TransactionInstruction, type Signer } from '@solana/web3.js';
import bs58 from 'bs58';
import { at, invariant } from '../shared/invariant.ts';
import { MEMO_PROGRAM } from './networks.ts';
import type { Lifetime, Rpc } from './rpc.ts';

/** All that is needed to send a transaction again, and to know when it can no longer land. */
export interface SignedTransaction {
  signature: string;
  base64: string;
  signedAtSlot: number;
  lastValidBlockHeight: number;
}

/** `failed` and `expired` are for good: those bytes will never move money. */
export type Fate = { is: 'landed'; slot: number } | { is: 'failed' | 'expired' | 'undecided' };

export function memoInstruction(text: string): TransactionInstruction {
  const programId = new PublicKey(MEMO_PROGRAM);
  return new TransactionInstruction({ programId, keys: [], data: Buffer.from(text) });
}

export function sign(
  payer: Signer,
  instructions: TransactionInstruction[],
  { slot, ...lifetime }: Lifetime,
): SignedTransaction {
  const transaction = new Transaction({ feePayer: payer.publicKey, ...lifetime });
  transaction.add(...instructions).sign(payer);
  invariant(transaction.signature, 'a signed transaction has a signature');
  return {
    signature: bs58.encode(transaction.signature),
    base64: transaction.serialize({ verifySignatures: false }).toString('base64'),
    signedAtSlot: slot,
    lastValidBlockHeight: lifetime.lastValidBlockHeight,
  };
}

/**
 * The order of the two questions is what makes `expired` safe. The height comes first, so that a
 * transaction cannot land between them unseen. Nodes behind one URL lag each other, so "not seen"
 * counts only from a node that has reached the block that gave the height, and that has not
 * since discarded the blocks in which the transaction could have landed.
 */
export async function fatesOf(rpc: Rpc, sent: readonly SignedTransaction[]): Promise<Fate[]> {
  if (sent.length === 0) return [];
  const finalized = await rpc.finalizedBlock();
  const { slot, statuses } = await rpc.statuses(sent.map(({ signature }) => signature));
  const fates = sent.map(({ lastValidBlockHeight }, position): Fate => {
    const status = statuses[position];
    if (status) {
      if (status.confirmationStatus !== 'finalized') return { is: 'undecided' };
      return status.err === null ? { is: 'landed', slot: status.slot } : { is: 'failed' };
    }
    const expired = finalized.blockHeight > lastValidBlockHeight && slot >= finalized.absoluteSlot;
    return { is: expired ? 'expired' : 'undecided' };
  });
  if (!fates.some(({ is }) => is === 'expired')) return fates;

  const historyStart = await rpc.historyStart();
  return fates.map((fate, position) => {
    const forgotten = fate.is === 'expired' && at(sent, position).signedAtSlot < historyStart;
    return forgotten ? { is: 'undecided' } : fate;
  });
}
