import { randomUUID, createPrivateKey, sign } from 'node:crypto';
import * as token from '@solana/spl-token';
import {
  Connection,
  Keypair,
  PublicKey,
  SystemProgram,
  TransactionMessage,
  VersionedTransaction,
  type AddressLookupTableAccount,
  type Signer,
  type TransactionInstruction,
} from '@solana/web3.js';
import bs58 from 'bs58';
import { DECIMALS, type Micros } from '../shared/money.ts';
import { memoInstruction } from '../solana/sending.ts';

export interface SendOptions {
  version?: 'legacy' | 0;
  lookupTables?: AddressLookupTableAccount[];
  /** Lets a transaction land although it fails. */
  skipPreflight?: boolean;
  cosigners?: Signer[];
}

export interface TransferOptions extends SendOptions {
  /** By default a random text that names no account. Null for none at all. */
  memo?: string | null;
  mint?: string;
  /** Instructions of the wallet's own, as Phantom adds them. */
  before?: TransactionInstruction[];
  after?: TransactionInstruction[];
}

/** A wallet that reaches the chain as a browser does: with web3.js, over JSON-RPC. */
export class TestWallet {
  readonly address: string;
  readonly connection: Connection;
  readonly keypair: Keypair;
  readonly usdcMint: string;

  constructor(rpcUrl: string, usdcMint: string, keypair = Keypair.generate()) {
    this.address = keypair.publicKey.toBase58();
    this.connection = new Connection(rpcUrl, 'finalized');
    this.keypair = keypair;
    this.usdcMint = usdcMint;
  }

  /** Ed25519 over the bytes, or a text's UTF-8, in base58. */
  signMessage(message: string | Uint8Array): string {
    const d = Buffer.from(this.keypair.secretKey.subarray(0, 32)).toString('base64url');
    const x = this.keypair.publicKey.toBuffer().toString('base64url');
    const key = createPrivateKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', d, x } });
    return bs58.encode(sign(null, Buffer.from(message), key));
  }

  tokenAccount(owner = this.address, mint = this.usdcMint): PublicKey {
    return token.getAssociatedTokenAddressSync(new PublicKey(mint), new PublicKey(owner), true);
  }

  async usdc(): Promise<Micros> {
    const { value } = await this.connection.getTokenAccountBalance(this.tokenAccount());
    return BigInt(value.amount);
  }

  async sign(
    instructions: TransactionInstruction[],
    { version = 'legacy', lookupTables, cosigners = [] }: SendOptions = {},
  ): Promise<VersionedTransaction> {
    const { blockhash: recentBlockhash } = await this.connection.getLatestBlockhash();
    const payerKey = this.keypair.publicKey;
    const message = new TransactionMessage({ payerKey, recentBlockhash, instructions });
    const transaction = new VersionedTransaction(
      version === 0 ? message.compileToV0Message(lookupTables) : message.compileToLegacyMessage(),
    );
    transaction.sign([this.keypair, ...cosigners]);
    return transaction;
  }

  submit(transaction: VersionedTransaction, { skipPreflight }: SendOptions = {}): Promise<string> {
    return this.connection.sendRawTransaction(transaction.serialize(), { skipPreflight });
  }

  async send(instructions: TransactionInstruction[], options: SendOptions = {}): Promise<string> {
    return this.submit(await this.sign(instructions, options), options);
  }

  openTokenAccount(owner: string, mint = this.usdcMint): TransactionInstruction {
    return token.createAssociatedTokenAccountIdempotentInstruction(
      this.keypair.publicKey,
      this.tokenAccount(owner, mint),
      new PublicKey(owner),
      new PublicKey(mint),
    );
  }

  transferInstruction(to: string, amount: Micros, mint = this.usdcMint): TransactionInstruction {
    return token.createTransferCheckedInstruction(
      this.tokenAccount(this.address, mint),
      new PublicKey(mint),
      this.tokenAccount(to, mint),
      this.keypair.publicKey,
      amount,
      DECIMALS,
    );
  }

  /** A transfer to a wallet that is signed and not yet sent. */
  signTransfer(
    to: string,
    amount: Micros,
    options: TransferOptions = {},
  ): Promise<VersionedTransaction> {
    const { memo = randomUUID(), mint, before = [], after = [] } = options;
    const memos = memo === null ? [] : [memoInstruction(memo)];
    const transfer = this.transferInstruction(to, amount, mint);
    return this.sign([...before, transfer, ...memos, ...after], options);
  }

  async transfer(to: string, amount: Micros, options: TransferOptions = {}): Promise<string> {
    return this.submit(await this.signTransfer(to, amount, options), options);
  }

  /** Creates a token that looks like USDC, and gives this wallet some. Resolves with its mint. */
  async createToken(amount: Micros): Promise<string> {
    const mint = Keypair.generate();
    const address = mint.publicKey.toBase58();
    const owner = this.keypair.publicKey;
    const instructions = [
      SystemProgram.createAccount({
        fromPubkey: owner,
        newAccountPubkey: mint.publicKey,
        lamports: await token.getMinimumBalanceForRentExemptMint(this.connection),
        space: token.MINT_SIZE,
        programId: token.TOKEN_PROGRAM_ID,
      }),
      token.createInitializeMint2Instruction(mint.publicKey, DECIMALS, owner, null),
      this.openTokenAccount(this.address, address),
      token.createMintToInstruction(
        mint.publicKey,
        this.tokenAccount(this.address, address),
        owner,
        amount,
      ),
    ];
    await this.send(instructions, { cosigners: [mint] });
    return address;
  }
}

export function signatureOf({ signatures }: VersionedTransaction): string {
  return bs58.encode(signatures[0]!);
}
