import { isDeepStrictEqual } from 'node:util';
import { isFullySignedTransaction, lamports, type Address } from '@solana/kit';
import { MintLayout } from '@solana/spl-token';
import { AddressLookupTableAccount, AddressLookupTableProgram } from '@solana/web3.js';
import bs58 from 'bs58';
import { FailedTransactionMetadata, LiteSVM, type TransactionMetadata } from 'litesvm';
import { at } from '../../shared/invariant.ts';
import { readTokenAccount } from '../tokens.ts';
import { parseError, type TransactionError } from './failures.ts';
import type { Effects, Meta, StoredAccount, TokenAmount, TokenBalance } from './records.ts';
import type { Wire } from './wire.ts';

export interface LiveAccount {
  lamports: number;
  owner: string;
  data: Buffer;
  executable: boolean;
}

export interface Simulation {
  err: TransactionError | null;
  logs: string[];
  unitsConsumed: number;
}

export const notRun = (err: TransactionError): Simulation => ({ err, logs: [], unitsConsumed: 0 });

const RECENT_SLOTS = 512;
/** Only accounts are kept across a start, so a program that someone deployed would be lost. */
const LOADER = /^(BPFLoader|LoaderV4)\w*1{10}$/;

function toStored(account: LiveAccount | null): StoredAccount {
  if (!account) return { lamports: 0, owner: '1'.repeat(32), data: '' };
  const { lamports, owner, data } = account;
  return { lamports, owner, data: data.toString('base64') };
}

function innerInstructionsOf(meta: TransactionMetadata): Meta['innerInstructions'] {
  const lists = meta.innerInstructions().map((list, index) => ({
    index,
    instructions: list.map((inner) => ({
      programIdIndex: inner.instruction().programIdIndex(),
      accounts: [...inner.instruction().accounts()],
      data: bs58.encode(inner.instruction().data()),
      stackHeight: inner.stackHeight(),
    })),
  }));
  return lists.filter(({ instructions }) => instructions.length > 0);
}

const total = (balances: number[]): number => balances.reduce((a, b) => a + b, 0);

/** The accounts, and the real programs that change them. Blockhashes and repeats are not its job. */
export class Bank {
  private readonly svm = new LiteSVM().withBlockhashCheck(false).withTransactionHistory(0n);

  account(address: string): LiveAccount | null {
    const found = this.svm.getAccount(address as Address);
    if (!found.exists) return null;
    const { programAddress: owner, executable } = found;
    return { lamports: Number(found.lamports), owner, data: Buffer.from(found.data), executable };
  }

  put(accounts: Iterable<[string, StoredAccount]>): void {
    for (const [address, account] of accounts) {
      const data = Buffer.from(account.data, 'base64');
      this.svm.setAccount({
        address: address as Address,
        lamports: lamports(BigInt(account.lamports)),
        programAddress: account.owner as Address,
        executable: false,
        space: BigInt(data.length),
        data,
      });
    }
  }

  rentExemption(bytes: number): number {
    return Number(this.svm.minimumBalanceForRentExemption(BigInt(bytes)));
  }

  tokenAmount(mint: string, amount: bigint): TokenAmount {
    const data = this.account(mint)?.data;
    const decimals = data?.length === MintLayout.span ? MintLayout.decode(data).decimals : 0;
    const digits = String(amount).padStart(decimals + 1, '0');
    const point = digits.length - decimals;
    const text = `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, '');
    return {
      amount: String(amount),
      decimals,
      uiAmount: Number(text) || null,
      uiAmountString: text,
    };
  }

  /** What the transaction would do in this slot. Changes no account. */
  simulate(wire: Wire, slot: number, { sigVerify = true } = {}): Simulation {
    const err = this.prepare(wire, slot, sigVerify);
    if (err) return notRun(err);
    try {
      const result = this.svm.withSigverify(sigVerify).simulateTransaction(wire.executable);
      return {
        err: result instanceof FailedTransactionMetadata ? parseError(result.toString()) : null,
        logs: result.meta().logs(),
        unitsConsumed: Number(result.meta().computeUnitsConsumed()),
      };
    } finally {
      this.svm.withSigverify(true);
    }
  }

  /**
   * Runs a transaction and hands its effects to `keep`; if that throws, the effects are undone.
   * One that fails before its fee is paid has none, and is dropped as a leader would drop it.
   */
  run(wire: Wire, slot: number, keep: (effects: Effects) => void): void {
    const loadedAddresses = this.lookUp(wire);
    if (!loadedAddresses || this.prepare(wire, slot)) return;
    const addresses = [
      ...wire.message.staticAccountKeys.map((key) => key.toBase58()),
      ...loadedAddresses.writable,
      ...loadedAddresses.readonly,
    ];

    const before = addresses.map((address) => this.account(address));
    const preTokenBalances = this.tokenBalances(before);
    const result = this.svm.sendTransaction(wire.executable);
    const after = addresses.map((address) => this.account(address));

    const preBalances = before.map((account) => account?.lamports ?? 0);
    const postBalances = after.map((account) => account?.lamports ?? 0);
    const fee = total(preBalances.map((balance, index) => balance - at(postBalances, index)));
    if (fee === 0) return;

    const failed = result instanceof FailedTransactionMetadata;
    const details = failed ? result.meta() : result;
    const meta: Meta = {
      err: failed ? parseError(result.toString()) : null,
      fee,
      computeUnitsConsumed: Number(details.computeUnitsConsumed()),
      logMessages: details.logs(),
      innerInstructions: innerInstructionsOf(details),
      loadedAddresses,
      preBalances,
      postBalances,
      preTokenBalances,
      postTokenBalances: this.tokenBalances(after),
    };
    const changed = [...addresses.keys()].filter(
      (index) => !isDeepStrictEqual(before[index], after[index]),
    );
    const writesTo = (state: (LiveAccount | null)[]): Effects['writes'] =>
      changed.map((index) => [at(addresses, index), toStored(state[index] ?? null)]);
    try {
      keep({ addresses, meta, writes: writesTo(after) });
    } catch (error) {
      this.put(writesTo(before));
      throw error;
    }
  }

  private prepare(
    { executable, message }: Wire,
    slot: number,
    sigVerify = true,
  ): TransactionError | undefined {
    if (sigVerify && !isFullySignedTransaction(executable)) return 'SignatureFailure';
    const keys = message.staticAccountKeys.map((key) => key.toBase58());
    if (keys.some((key) => LOADER.test(key))) return 'InvalidProgramForExecution';

    this.svm.warpToSlot(BigInt(slot));
    // A new lookup table's address comes from a recent slot, which its program checks.
    if (keys.includes(AddressLookupTableProgram.programId.toBase58())) {
      const hash = this.svm.latestBlockhash();
      const ages = [...Array(Math.min(RECENT_SLOTS, slot)).keys()];
      // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- LiteSVM gives no way to construct one, and reads only its fields.
      this.svm.setSlotHashes(ages.map((age) => ({ slot: BigInt(slot - 1 - age), hash })));
    }
    return undefined;
  }

  private lookUp({ message }: Wire): Meta['loadedAddresses'] | undefined {
    if (message.version !== 0) return { writable: [], readonly: [] };
    try {
      const tables = message.addressTableLookups.map(({ accountKey: key }) => {
        const data = this.account(key.toBase58())?.data ?? Buffer.alloc(0);
        const state = AddressLookupTableAccount.deserialize(data);
        return new AddressLookupTableAccount({ key, state });
      });
      const { writable, readonly } = message.resolveAddressTableLookups(tables);
      return { writable: writable.map(String), readonly: readonly.map(String) };
    } catch {
      return undefined;
    }
  }

  private tokenBalances(accounts: (LiveAccount | null)[]): TokenBalance[] {
    return accounts.flatMap((account, accountIndex) => {
      const tokens = readTokenAccount(account);
      if (!account || !tokens) return [];
      const { mint, owner, amount } = tokens;
      const uiTokenAmount = this.tokenAmount(mint, amount);
      return [{ accountIndex, mint, owner, programId: account.owner, uiTokenAmount }];
    });
  }
}
