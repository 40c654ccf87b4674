// The only file that brings in web3.js and spl-token. Import it lazily.
import './bufferGlobal.ts';
import {
  AccountLayout,
  AccountState,
  createAssociatedTokenAccountIdempotentInstruction,
  createTransferCheckedInstruction,
  getAssociatedTokenAddressSync,
  type RawAccount,
} from '@solana/spl-token';
import {
  PACKET_DATA_SIZE,
  PublicKey,
  TransactionInstruction,
  TransactionMessage,
  VersionedTransaction,
} from '@solana/web3.js';
import { DECIMALS, type Micros } from '#shared/money';
import type { DepositTarget } from './depositAddress.ts';
import { FINALIZED, rpc } from './rpc.ts';
import {
  explainSimulation,
  insufficientSol,
  insufficientUsdc,
  NO_TOKEN_ACCOUNT,
  TREASURY_FROZEN,
  WALLET_FROZEN,
} from './transferErrors.ts';
import { WalletError } from './wallet.ts';

const MEMO_PROGRAM = new PublicKey('MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr');
const SIGNATURE_FEE = 5_000;
const BASE64 = { ...FINALIZED, encoding: 'base64' };

export interface Transfer {
  from: string;
  to: DepositTarget;
  amount: Micros;
  memo: string;
}

export interface Unsigned {
  transaction: VersionedTransaction;
  lastValidBlockHeight: number;
}

export function decodeTransaction(bytes: Uint8Array): VersionedTransaction {
  return VersionedTransaction.deserialize(bytes);
}

/** Null if there is no such token account. */
async function readTokenAccount(address: PublicKey): Promise<RawAccount | null> {
  const { value } = await rpc('getAccountInfo', address.toBase58(), BASE64);
  // An address that was only sent SOL exists, and has no data.
  const data = Buffer.from(value?.data[0] ?? '', 'base64');
  return data.length < AccountLayout.span ? null : AccountLayout.decode(data);
}

/** Phantom warns against a transaction that would fail, and does not say why it would. */
async function simulate(transaction: VersionedTransaction, lamports: number): Promise<void> {
  const bytes = Buffer.from(transaction.serialize());
  if (bytes.length > PACKET_DATA_SIZE) {
    throw new Error(`The transaction is larger than ${PACKET_DATA_SIZE} bytes`);
  }
  const settings = { ...BASE64, replaceRecentBlockhash: true };
  const { err } = (await rpc('simulateTransaction', bytes.toString('base64'), settings)).value;
  if (err !== null) throw new Error(explainSimulation(err, lamports));
}

/** Throws, with the cause, unless the transfer would succeed now. */
export async function buildTransfer({ from, to, amount, memo }: Transfer): Promise<Unsigned> {
  const sender = new PublicKey(from);
  const recipient = new PublicKey(to.address);
  const mint = new PublicKey(to.usdcMint);
  const source = getAssociatedTokenAddressSync(mint, sender);
  const destination = getAssociatedTokenAddressSync(mint, recipient);

  const [paying, receiving, { value: lamports }] = await Promise.all([
    readTokenAccount(source),
    readTokenAccount(destination),
    rpc('getBalance', from, FINALIZED),
  ]);
  if (!paying) throw new WalletError(NO_TOKEN_ACCOUNT);
  if (paying.amount < amount) throw new WalletError(insufficientUsdc(amount));
  if (paying.state === AccountState.Frozen) throw new Error(WALLET_FROZEN);
  if (receiving?.state === AccountState.Frozen) throw new Error(TREASURY_FROZEN);
  if (lamports < SIGNATURE_FEE) throw new Error(insufficientSol(lamports));

  const instructions = [
    createTransferCheckedInstruction(source, mint, destination, sender, amount, DECIMALS),
    new TransactionInstruction({ programId: MEMO_PROGRAM, keys: [], data: Buffer.from(memo) }),
  ];
  if (!receiving) {
    instructions.unshift(
      createAssociatedTokenAccountIdempotentInstruction(sender, destination, recipient, mint),
    );
  }
  const compile = (recentBlockhash: string): VersionedTransaction => {
    const message = new TransactionMessage({ payerKey: sender, recentBlockhash, instructions });
    return new VersionedTransaction(message.compileToV0Message());
  };
  await simulate(compile(PublicKey.default.toBase58()), lamports);

  // Last of all: a blockhash lives about 30 s, and the time in the wallet's dialog counts.
  const { blockhash, lastValidBlockHeight } = (await rpc('getLatestBlockhash', FINALIZED)).value;
  return { transaction: compile(blockhash), lastValidBlockHeight };
}
