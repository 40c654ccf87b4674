// Stored transactions and accounts, in the shapes that a real node gives them.
import bs58 from 'bs58';
import { MEMO_PROGRAMS } from '../networks.ts';
import type { LiveAccount } from './bank.ts';
import { NodeFailure } from './failures.ts';
import type { CompiledInstruction, Landed } from './records.ts';
import { decodeWire, type Wire } from './wire.ts';

/** The largest 64-bit number: the mark of an account that owes no rent. */
const RENT_EXEMPT_EPOCH = 2 ** 64;

const wireOf = (landed: Landed): Wire => decodeWire(Buffer.from(landed.wire, 'base64'));

function outcomeOf({ meta: { err } }: Landed): object {
  return { err, status: err === null ? { Ok: null } : { Err: err } };
}

function instructionsOf({ message }: Wire): CompiledInstruction[] {
  return message.compiledInstructions.map(({ programIdIndex, accountKeyIndexes, data }) => ({
    programIdIndex,
    accounts: accountKeyIndexes,
    data: bs58.encode(data),
    stackHeight: 1,
  }));
}

function memoOf({ addresses }: Landed, step: CompiledInstruction): string | undefined {
  if (!MEMO_PROGRAMS.has(addresses[step.programIdIndex] ?? '')) return undefined;
  return Buffer.from(bs58.decode(step.data)).toString();
}

function lookupsOf({ message }: Wire): object {
  if (message.version !== 0) return {};
  const addressTableLookups = message.addressTableLookups.map((lookup) => ({
    ...lookup,
    accountKey: lookup.accountKey.toBase58(),
  }));
  return { addressTableLookups };
}

function compiledView(wire: Wire): object {
  const { header, staticAccountKeys, recentBlockhash } = wire.message;
  const accountKeys = staticAccountKeys.map(String);
  const instructions = instructionsOf(wire);
  return { header, accountKeys, recentBlockhash, instructions, ...lookupsOf(wire) };
}

/** Parses memos only, and gives the rest as a real node gives the programs that it does not know. */
function parsedInstruction(landed: Landed, step: CompiledInstruction): object {
  const { data, stackHeight } = step;
  const programId = landed.addresses[step.programIdIndex];
  const parsed = memoOf(landed, step);
  if (parsed !== undefined) return { program: 'spl-memo', programId, parsed, stackHeight };
  const accounts = step.accounts.map((index) => landed.addresses[index]);
  return { programId, accounts, data, stackHeight };
}

function parsedView(landed: Landed, wire: Wire): object {
  const { message } = wire;
  const accountKeys = landed.addresses.map((pubkey, index) => ({
    pubkey,
    signer: message.isAccountSigner(index),
    writable: message.isAccountWritable(index),
    source: index < message.staticAccountKeys.length ? 'transaction' : 'lookupTable',
  }));
  const instructions = instructionsOf(wire).map((step) => parsedInstruction(landed, step));
  return {
    accountKeys,
    recentBlockhash: message.recentBlockhash,
    instructions,
    ...lookupsOf(wire),
  };
}

export function transactionView(
  landed: Landed,
  encoding: 'json' | 'jsonParsed' | 'base64',
  maxVersion: number | undefined,
): object {
  const wire = wireOf(landed);
  const { version } = wire.message;
  if (version !== 'legacy' && maxVersion === undefined) {
    throw new NodeFailure(
      -32015,
      `Transaction version (${version}) is not supported by the requesting client. Please try the ` +
        `request again with the following configuration parameter: "maxSupportedTransactionVersion": ${version}`,
    );
  }
  const { slot, blockTime } = landed;
  const { signatures } = wire;
  const meta = { ...landed.meta, ...outcomeOf(landed), rewards: [] };
  const common = { slot, blockTime, meta, version: maxVersion === undefined ? undefined : version };
  if (encoding === 'base64') return { ...common, transaction: [landed.wire, 'base64'] };
  if (encoding === 'json') {
    return { ...common, transaction: { signatures, message: compiledView(wire) } };
  }
  const innerInstructions = meta.innerInstructions.map(({ index, instructions }) => ({
    index,
    instructions: instructions.map((step) => parsedInstruction(landed, step)),
  }));
  return {
    ...common,
    meta: { ...meta, innerInstructions, loadedAddresses: undefined },
    transaction: { signatures, message: parsedView(landed, wire) },
  };
}

export function statusView(landed: Landed): object {
  const { slot } = landed;
  return { slot, confirmations: null, confirmationStatus: 'finalized', ...outcomeOf(landed) };
}

export function listedView(landed: Landed): object {
  const { signature, slot, blockTime, meta } = landed;
  const memos = instructionsOf(wireOf(landed)).flatMap((step) => memoOf(landed, step) ?? []);
  const memo = memos.map((text) => `[${Buffer.byteLength(text)}] ${text}`).join('; ') || null;
  return { signature, slot, blockTime, err: meta.err, memo, confirmationStatus: 'finalized' };
}

export function accountView(
  account: LiveAccount | null,
  encoding: string | undefined,
): object | null {
  if (!account) return null;
  const { data } = account;
  const common = { ...account, space: data.length, rentEpoch: RENT_EXEMPT_EPOCH };
  if (encoding?.startsWith('base64') || encoding === 'jsonParsed') {
    return { ...common, data: [data.toString('base64'), 'base64'] };
  }
  // Base58 takes time by the square of the length.
  if (data.length > 128) {
    const message =
      'Encoded binary (base 58) data should be less than 128 bytes, please use Base64 encoding.';
    throw new NodeFailure(-32600, message);
  }
  return { ...common, data: encoding ? [bs58.encode(data), encoding] : bs58.encode(data) };
}
