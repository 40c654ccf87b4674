// Reduces a `getTransaction` reply, in either encoding and of any version, to what it did to tokens.
import bs58 from 'bs58';
import { z } from 'zod';
import { MEMO_PROGRAMS } from './networks.ts';

export interface TokenChange {
  tokenAccount: string;
  mint: string;
  /** Who owned the account before the transaction, or after it if it is new. Old replies omit it. */
  owner: string | null;
  change: bigint;
}

export interface ChainTransaction {
  signature: string;
  slot: number;
  failed: boolean;
  tokenChanges: TokenChange[];
  memos: string[];
}

const index = z.number().int().nonnegative();

const tokenBalance = z.object({
  accountIndex: index,
  mint: z.string(),
  owner: z.string().nullish(),
  uiTokenAmount: z.object({ amount: z.string().regex(/^\d+$/) }),
});

const instruction = z.object({
  programIdIndex: index.optional(),
  programId: z.string().optional(),
  data: z.string().optional(),
  parsed: z.unknown().optional(),
});

const reply = z.object({
  slot: index,
  transaction: z.object({
    signatures: z.tuple([z.string()], z.string()),
    message: z.object({
      accountKeys: z.union([z.array(z.string()), z.array(z.object({ pubkey: z.string() }))]),
      instructions: z.array(instruction),
    }),
  }),
  // A node may send no meta or no balances. Such a reply says nothing, so it counts as unreadable.
  meta: z.object({
    err: z.json(),
    preTokenBalances: z.array(tokenBalance),
    postTokenBalances: z.array(tokenBalance),
    innerInstructions: z.array(z.object({ instructions: z.array(instruction) })).nullish(),
    loadedAddresses: z
      .object({ writable: z.array(z.string()), readonly: z.array(z.string()) })
      .nullish(),
  }),
});

type Reply = z.infer<typeof reply>;

/** `jsonParsed` lists the addresses from lookup tables among its keys; `json` lists them apart. */
function addressesOf({ transaction, meta }: Reply): string[] {
  const { accountKeys } = transaction.message;
  const listed = accountKeys.map((key) => (typeof key === 'string' ? key : key.pubkey));
  if (typeof accountKeys[0] !== 'string' || !meta.loadedAddresses) return listed;
  return [...listed, ...meta.loadedAddresses.writable, ...meta.loadedAddresses.readonly];
}

function tokenChangesOf({ meta }: Reply, addresses: string[]): TokenChange[] | undefined {
  const changes = new Map<string, TokenChange>();
  const sides = [
    [meta.preTokenBalances, -1n],
    [meta.postTokenBalances, 1n],
  ] as const;
  for (const [balances, sign] of sides) {
    for (const { accountIndex, mint, owner = null, uiTokenAmount } of balances) {
      const tokenAccount = addresses[accountIndex];
      if (tokenAccount === undefined) return undefined;
      // One transaction can close an account and open it again for another mint.
      const key = `${tokenAccount} ${mint}`;
      const entry = changes.get(key) ?? { tokenAccount, mint, owner, change: 0n };
      entry.change += sign * BigInt(uiTokenAmount.amount);
      changes.set(key, entry);
    }
  }
  return [...changes.values()];
}

function memosOf({ transaction, meta }: Reply, addresses: string[]): string[] {
  // A multisig wallet calls the Memo program from inside its own.
  const inner = (meta.innerInstructions ?? []).flatMap(({ instructions }) => instructions);
  return [...transaction.message.instructions, ...inner].flatMap((step) => {
    const program = step.programId ?? addresses[step.programIdIndex ?? -1] ?? '';
    if (!MEMO_PROGRAMS.has(program)) return [];
    if (typeof step.parsed === 'string') return [step.parsed];
    return [Buffer.from(bs58.decodeUnsafe(step.data ?? '') ?? []).toString()];
  });
}

export const transactionReply: z.ZodType<ChainTransaction> = reply.transform((read, context) => {
  const addresses = addressesOf(read);
  const tokenChanges = tokenChangesOf(read, addresses);
  if (!tokenChanges) {
    context.issues.push({ code: 'custom', message: 'A balance names no account', input: read });
    return z.NEVER;
  }
  return {
    signature: read.transaction.signatures[0],
    slot: read.slot,
    failed: read.meta.err !== null,
    tokenChanges,
    memos: memosOf(read, addresses),
  };
});
