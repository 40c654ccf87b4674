import { ACCOUNT_SIZE } from '@solana/spl-token';
import bs58 from 'bs58';
import { z } from 'zod';
import { solanaAddress, solanaSignature } from '../../shared/endpoints/fields.ts';
import { MAX_FAUCET_AMOUNT } from '../../shared/limits.ts';
import { readTokenAccount } from '../tokens.ts';
import { invalidParams, NodeFailure, preflightFailure } from './failures.ts';
import { fundWallet } from './faucet.ts';
import type { Validator } from './validator.ts';
import { accountView, listedView, statusView, transactionView } from './views.ts';
import { decodeWire, type Wire } from './wire.ts';

type Method = (validator: Validator, params: unknown[]) => unknown;

const SLOTS_PER_EPOCH = 432_000;
/** The most that 1,232 bytes take in base58, the longer of the two encodings. */
const MAX_ENCODED_LENGTH = 1_683;
const MAX_MEMO_BYTES = 200;

/** Every commitment reads the same state, because a transaction is final as soon as it has run. */
const settings = z.object({
  minContextSlot: z.number().nullish(),
  encoding: z.enum(['json', 'jsonParsed', 'base58', 'base64']).nullish(),
  skipPreflight: z.boolean().nullish(),
  sigVerify: z.boolean().nullish(),
  replaceRecentBlockhash: z.boolean().nullish(),
  maxSupportedTransactionVersion: z.number().nullish(),
  limit: z.number().int().min(1).max(1_000).nullish(),
  before: solanaSignature.nullish(),
  until: solanaSignature.nullish(),
  memo: z
    .string()
    .refine((memo) => Buffer.byteLength(memo) <= MAX_MEMO_BYTES)
    .optional(),
});

type Settings = z.infer<typeof settings>;

function parse<Value>(shape: z.ZodType<Value>, input: unknown): Value {
  const parsed = shape.safeParse(input);
  if (parsed.success) return parsed.data;
  throw invalidParams(`Invalid params: ${parsed.error.issues[0]?.message ?? 'unreadable'}`);
}

/** A method takes its own parameters, and after them an optional object of settings. */
function method<const Shapes extends readonly z.ZodType[]>(
  shapes: Shapes,
  answer: (
    validator: Validator,
    values: { [Index in keyof Shapes]: z.output<Shapes[Index]> },
    settings: Settings,
  ) => unknown,
): Method {
  return (validator, params) => {
    const values = shapes.map((shape, index) => parse(shape, params[index]));
    const given = parse(settings, params[shapes.length] ?? {});
    const contextSlot = validator.slot();
    if ((given.minContextSlot ?? 0) > contextSlot) {
      throw new NodeFailure(-32016, 'Minimum context slot has not been reached', { contextSlot });
    }
    return answer(validator, values as Parameters<typeof answer>[1], given);
  };
}

function inContext(validator: Validator, value: unknown): object {
  return { context: { slot: validator.slot() }, value };
}

function signaturesFor({ history }: Validator, address: string, given: Settings): object[] {
  const [before = Infinity, until = -1] = [given.before, given.until].map((signature) => {
    const number = signature ? history.numberOf(signature) : undefined;
    if (signature && number === undefined) {
      throw new NodeFailure(-32020, `Transaction ${signature} not found`);
    }
    return number;
  });
  const numbers = history.naming(address);
  const end = numbers.findLastIndex((number) => number < before) + 1;
  return numbers
    .slice(Math.max(0, end - (given.limit ?? 1_000)), end)
    .filter((number) => number > until)
    .reverse()
    .map((number) => listedView(history.read(number)));
}

function tokenAccountsOf({ history }: Validator, wallet: string, programId: string): object[] {
  const owner = bs58.decode(wallet);
  return [...history.accounts].flatMap(([pubkey, stored]) => {
    if (stored.owner !== programId) return [];
    const data = Buffer.from(stored.data, 'base64');
    // A token account begins with its mint, and then its owner.
    const isOwned = data.length >= ACCOUNT_SIZE && data.subarray(32, 64).equals(owner);
    const account = { ...stored, data, executable: false };
    return isOwned ? { pubkey, account: accountView(account, 'base64') } : [];
  });
}

function wireOf(text: string, { encoding }: Settings): Wire {
  return decodeWire(
    encoding === 'base64'
      ? Buffer.from(text, 'base64')
      : Buffer.from(bs58.decodeUnsafe(text) ?? []),
  );
}

/** Returns no accounts, inner instructions or return data. */
function simulate(validator: Validator, wire: Wire, given: Settings): object {
  const sigVerify = given.sigVerify ?? false;
  const replaceRecentBlockhash = given.replaceRecentBlockhash ?? false;
  if (sigVerify && replaceRecentBlockhash) {
    throw invalidParams('sigVerify may not be used with replaceRecentBlockhash');
  }
  const result = validator.simulate(wire, { sigVerify, replaceRecentBlockhash });
  if (result.err === 'SignatureFailure') throw preflightFailure(result.err, []);
  const replacementBlockhash = replaceRecentBlockhash ? validator.blocks.latest() : null;
  return { ...result, accounts: null, returnData: null, replacementBlockhash };
}

const encodedTransaction = z.string().max(MAX_ENCODED_LENGTH, 'transaction too large');
const giftAmount = z
  .string()
  .regex(/^\d{1,20}$/)
  .transform(BigInt)
  .refine((amount) => amount <= MAX_FAUCET_AMOUNT, 'the faucet gives at most 1,000,000 USDC');

const methods: Record<string, Method> = {
  getHealth: () => 'ok',
  getVersion: () => ({ 'solana-core': 'litesvm', 'feature-set': 0 }),
  getGenesisHash: ({ genesis }) => genesis.hash,
  getFirstAvailableBlock: () => 0,
  // No block is ever full.
  getRecentPrioritizationFees: (validator) => [{ slot: validator.slot(), prioritizationFee: 0 }],
  getSlot: method([], (validator) => validator.slot()),
  getBlockHeight: method([], ({ blocks }) => blocks.height()),
  getEpochInfo: method([], (validator) => {
    const blockHeight = validator.blocks.height();
    const absoluteSlot = validator.slot(blockHeight);
    return {
      absoluteSlot,
      blockHeight,
      epoch: Math.floor(absoluteSlot / SLOTS_PER_EPOCH),
      slotIndex: absoluteSlot % SLOTS_PER_EPOCH,
      slotsInEpoch: SLOTS_PER_EPOCH,
      transactionCount: validator.history.count,
    };
  }),
  getLatestBlockhash: method([], (validator) => inContext(validator, validator.blocks.latest())),
  isBlockhashValid: method([solanaAddress], (validator, [blockhash]) =>
    inContext(validator, validator.blocks.isValid(blockhash)),
  ),

  getMinimumBalanceForRentExemption: method([z.uint32().max(10_485_760)], ({ bank }, [bytes]) =>
    bank.rentExemption(bytes),
  ),
  getBalance: method([solanaAddress], (validator, [address]) =>
    inContext(validator, validator.bank.account(address)?.lamports ?? 0),
  ),
  getAccountInfo: method([solanaAddress], (validator, [address], { encoding }) =>
    inContext(validator, accountView(validator.bank.account(address), encoding ?? undefined)),
  ),
  getMultipleAccounts: method(
    [z.array(solanaAddress).max(100)],
    (validator, [addresses], { encoding }) =>
      inContext(
        validator,
        addresses.map((address) =>
          accountView(validator.bank.account(address), encoding ?? 'base64'),
        ),
      ),
  ),
  getTokenAccountsByOwner: method(
    [solanaAddress, z.object({ programId: solanaAddress })],
    (validator, [wallet, { programId }]) =>
      inContext(validator, tokenAccountsOf(validator, wallet, programId)),
  ),
  getTokenAccountBalance: method([solanaAddress], (validator, [address]) => {
    const account = validator.bank.account(address);
    if (!account) throw invalidParams('Invalid param: could not find account');
    const tokens = readTokenAccount(account);
    if (!tokens) throw invalidParams('Invalid param: not a Token account');
    return inContext(validator, validator.bank.tokenAmount(tokens.mint, tokens.amount));
  }),

  sendTransaction: method([encodedTransaction], (validator, [text], given) =>
    validator.submit(wireOf(text, given), { preflight: !given.skipPreflight }),
  ),
  simulateTransaction: method([encodedTransaction], (validator, [text], given) =>
    inContext(validator, simulate(validator, wireOf(text, given), given)),
  ),
  getSignatureStatuses: method([z.array(solanaSignature).max(256)], (validator, [signatures]) => {
    const found = signatures.map((signature) => validator.history.find(signature));
    const statuses = found.map((landed) => (landed ? statusView(landed) : null));
    return inContext(validator, statuses);
  }),
  getTransaction: method([solanaSignature], ({ history }, [signature], given) => {
    const encoding = given.encoding ?? 'json';
    if (encoding === 'base58') throw invalidParams('Invalid param: unsupported encoding');
    const landed = history.find(signature);
    const maxVersion = given.maxSupportedTransactionVersion ?? undefined;
    return landed ? transactionView(landed, encoding, maxVersion) : null;
  }),
  getSignaturesForAddress: method([solanaAddress], (validator, [address], given) =>
    signaturesFor(validator, address, given),
  ),

  // The one method that no real node has.
  fundWallet: method([solanaAddress, giftAmount], (validator, [address, amount], { memo }) =>
    fundWallet(validator, address, amount, memo),
  ),
};

export const METHODS: ReadonlyMap<string, Method> = new Map(Object.entries(methods));
