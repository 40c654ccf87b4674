import { getTransactionDecoder, type Transaction } from '@solana/kit';
import { PACKET_DATA_SIZE, VersionedTransaction, type VersionedMessage } from '@solana/web3.js';
import bs58 from 'bs58';
import { at, invariant } from '../../shared/invariant.ts';
import { invalidParams } from './failures.ts';

/** A transaction's bytes, and the two readings of them that the chain needs. */
export interface Wire {
  bytes: Buffer;
  signature: string;
  signatures: string[];
  message: VersionedMessage;
  /** The form that LiteSVM takes. */
  executable: Transaction;
}

/** LiteSVM's native code must never see bytes that it cannot decode, so this check is strict. */
export function decodeWire(bytes: Buffer): Wire {
  if (bytes.length > PACKET_DATA_SIZE) {
    throw invalidParams(`transaction too large: ${bytes.length} bytes (max: ${PACKET_DATA_SIZE})`);
  }
  try {
    const transaction = VersionedTransaction.deserialize(bytes);
    const { message } = transaction;
    const keys = new Set(message.staticAccountKeys.map((key) => key.toBase58()));
    invariant(bytes.equals(transaction.serialize()), 'the bytes have one reading');
    invariant(keys.size === message.staticAccountKeys.length, 'no key is listed twice');
    invariant(keys.size >= transaction.signatures.length, 'each signature has a key');
    const signatures = transaction.signatures.map((signature) => bs58.encode(signature));
    const executable = getTransactionDecoder().decode(bytes);
    return { bytes, signature: at(signatures, 0), signatures, message, executable };
  } catch {
    throw invalidParams('failed to deserialize the transaction: it must be legacy or version 0');
  }
}
