// The only file that brings in web3.js and spl-token. Import it lazily.
import './bufferGlobal.ts';
import {
  AccountLayout,
  createAssociatedTokenAccountIdempotentInstruction,
  createTransferCheckedInstruction,
  getAssociatedTokenAddressSync,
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
import { insufficientUsdc, NO_TOKEN_ACCOUNT } from './transferErrors.ts';
import { WalletError } from './wallet.ts';

const MEMO_PROGRAM = new PublicKey('MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr');

export interface Transfer {
  from: string;
  to: DepositTarget;
  amount: Micros;
  memo: string;
}

export interface Unsigned {
  transaction: VersionedTransaction;
  lastValidBlockHeight: number;
  /** The sender's USDC before this transfer. */
  held: Micros;
}

/** Null if there is no such token account. */
async function tokensIn(account: PublicKey): Promise<Micros | null> {
  const settings = { ...FINALIZED, encoding: 'base64' };
  const { value } = await rpc('getAccountInfo', account.toBase58(), settings);
  // An address that was only sent SOL exists, and has no data.
  const data = Buffer.from(value?.data[0] ?? '', 'base64');
  return data.length < AccountLayout.span ? null : AccountLayout.decode(data).amount;
}

export async function buildTransfer({ from, to, amount, memo }: Transfer): Promise<Unsigned> {
  const sender = new PublicKey(from);
  const recipient = new PublicKey(to.address);
  const mint = new PublicKey(to.usdcMint);
  const source = getAssociatedTokenAddressSync(mint, sender);
  const destination = getAssociatedTokenAddressSync(mint, recipient);

  const [held, received] = await Promise.all([tokensIn(source), tokensIn(destination)]);
  if (held === null) throw new WalletError(NO_TOKEN_ACCOUNT);
  if (held < amount) throw new WalletError(insufficientUsdc(amount));

  const instructions = [
    createTransferCheckedInstruction(source, mint, destination, sender, amount, DECIMALS),
    new TransactionInstruction({ programId: MEMO_PROGRAM, keys: [], data: Buffer.from(memo) }),
  ];
  if (received === null) {
    instructions.unshift(
      createAssociatedTokenAccountIdempotentInstruction(sender, destination, recipient, mint),
    );
  }

  // Last of all: a blockhash lives about 30 s, and the time in the wallet's dialog counts.
  const { blockhash, lastValidBlockHeight } = (await rpc('getLatestBlockhash', FINALIZED)).value;
  const message = new TransactionMessage({
    payerKey: sender,
    recentBlockhash: blockhash,
    instructions,
  });
  const transaction = new VersionedTransaction(message.compileToV0Message());
  if (transaction.serialize().length > PACKET_DATA_SIZE) {
    throw new Error(`The transaction is larger than ${PACKET_DATA_SIZE} bytes`);
  }
  return { transaction, lastValidBlockHeight, held };
}
