import { createFreezeAccountInstruction, TOKEN_PROGRAM_ID } from '@solana/spl-token';
import {
  AddressLookupTableProgram,
  Keypair,
  PublicKey,
  SystemProgram,
  TransactionInstruction,
  VersionedTransaction,
} from '@solana/web3.js';
import bs58 from 'bs58';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startNode } from '../../testing/solana-node.ts';
import { signatureOf } from '../../testing/wallet.ts';
import { memoInstruction } from '../sending.ts';
import { transactionReply } from '../transaction.ts';
import { readTransfer } from '../transfers.ts';

async function twoWallets() {
  const node = await startNode();
  const [ann, bob] = [await node.wallet(10_000_000n), await node.wallet(0n)];
  const recipient = { usdcMint: node.usdcMint, depositTokenAccount: bob.tokenAccount().toBase58() };
  return { node, ann, bob, recipient, connection: ann.connection };
}

test.each(['legacy', 0] as const)('web3.js sends and reads a %s transfer', async (version) => {
  const { ann, bob, connection } = await twoWallets();
  const signature = await ann.transfer(bob.address, 2_010_000n, { version, memo: 'héllo' });
  const any = { maxSupportedTransactionVersion: 0 };

  expect((await connection.getSignatureStatuses([signature])).value).toMatchObject([
    { err: null, confirmationStatus: 'finalized', confirmations: null },
  ]);
  const read = await connection.getTransaction(signature, any);
  expect(read).toMatchObject({ version, meta: { fee: 5_000, err: null } });
  expect(read?.meta?.logMessages).toContain(`Program ${TOKEN_PROGRAM_ID.toBase58()} success`);
  const parsed = await connection.getParsedTransaction(signature, any);
  expect(parsed?.transaction.message.instructions[1]).toMatchObject({ parsed: 'héllo' });
  expect(await connection.getSignaturesForAddress(bob.tokenAccount(), { limit: 1 })).toMatchObject([
    { signature, slot: read?.slot, err: null, memo: '[6] héllo' },
  ]);
  expect((await connection.getTokenAccountBalance(bob.tokenAccount())).value).toEqual({
    amount: '2010000',
    decimals: 6,
    uiAmount: 2.01,
    uiAmountString: '2.01',
  });
  expect(await connection.getBalance(ann.keypair.publicKey)).toBe(1e9 - 5_000);
});

test('web3.js reads the state of the chain', async () => {
  const { node, bob, connection } = await twoWallets();
  const { absoluteSlot, blockHeight = NaN } = await connection.getEpochInfo();

  expect(await connection.getSlot()).toBeGreaterThanOrEqual(absoluteSlot);
  await expect.poll(() => connection.getBlockHeight()).toBeGreaterThan(blockHeight);
  expect(await connection.getVersion()).toHaveProperty('solana-core');
  expect((await connection.getAccountInfo(bob.tokenAccount()))?.data).toHaveLength(165);
  expect(await connection.getAccountInfo(Keypair.generate().publicKey)).toBeNull();
  await expect(connection.getTokenAccountBalance(PublicKey.unique())).rejects.toThrow();
  await expect(connection.getSlot({ minContextSlot: 1e9 })).rejects.toThrow('has not been reached');
  expect(await node.transport({ method: 'constructor', params: [] })).toMatchObject({
    error: { code: -32601 },
  });
});

test('a transfer through a lookup table reads the same in both encodings', async () => {
  const { node, ann, bob, recipient, connection } = await twoWallets();
  const owner = { authority: ann.keypair.publicKey, payer: ann.keypair.publicKey };
  const recentSlot = await connection.getSlot();
  const [create, lookupTable] = AddressLookupTableProgram.createLookupTable({
    ...owner,
    recentSlot,
  });
  const addresses = [new PublicKey(node.usdcMint), bob.tokenAccount()];
  await ann.send([
    create,
    AddressLookupTableProgram.extendLookupTable({ ...owner, lookupTable, addresses }),
  ]);
  const lookupTables = [(await connection.getAddressLookupTable(lookupTable)).value!];
  const signature = await ann.transfer(bob.address, 3n, { version: 0, lookupTables, memo: 'm' });

  for (const encoding of ['json', 'jsonParsed']) {
    const params = [signature, { encoding, maxSupportedTransactionVersion: 0 }];
    const transaction = await node.rpc.call('getTransaction', params, transactionReply);
    const expected = { amount: 3n, sender: ann.address, memos: ['m'] };
    expect(readTransfer(transaction, recipient)).toMatchObject(expected);
  }
  expect(await node.transport({ method: 'getTransaction', params: [signature] })).toMatchObject({
    error: { code: -32015 },
  });
});

test('the same bytes run once, in base58 or base64, with or without a preflight', async () => {
  const { node, ann, bob } = await twoWallets();
  const signed = await ann.signTransfer(bob.address, 1n);
  const inBase58 = { method: 'sendTransaction', params: [bs58.encode(signed.serialize())] };

  expect(await node.transport(inBase58)).toEqual({ result: signatureOf(signed) });
  await expect(ann.submit(signed)).rejects.toThrow('already been processed');
  expect(await ann.submit(signed, { skipPreflight: true })).toBe(signatureOf(signed));
  expect(await bob.usdc()).toBe(1n);
});

test('a failing transfer is refused by the preflight, and without one lands as failed', async () => {
  const { node, ann, bob, connection } = await twoWallets();
  const tooMuch = await ann.signTransfer(bob.address, 10_000_001n);
  await expect(ann.submit(tooMuch)).rejects.toThrow(/Instruction 0: custom program error: 0x1\b/);
  expect(await node.rpc.transaction(signatureOf(tooMuch))).toBeNull();

  const signature = await ann.submit(tooMuch, { skipPreflight: true });
  const err = { InstructionError: [0, { Custom: 1 }] };
  const read = await connection.getTransaction(signature, { maxSupportedTransactionVersion: 0 });
  expect(read?.meta).toMatchObject({ err, fee: 5_000, status: { Err: err } });
  expect(await node.rpc.signaturesFor(bob.tokenAccount().toBase58(), { limit: 1 })).toMatchObject([
    { signature, err },
  ]);
  expect(await bob.usdc()).toBe(0n);
});

test('a blockhash is good up to its last valid block, and a rush of transactions does not age it', async () => {
  const { node, ann, bob, connection } = await twoWallets();
  const [early, late] = [
    await ann.signTransfer(bob.address, 1n),
    await ann.signTransfer(bob.address, 2n),
  ];
  const before = await node.rpc.finalizedBlock();
  await node.wallet(0n);
  const after = await node.rpc.finalizedBlock();
  expect(after.absoluteSlot - after.blockHeight).toBe(before.absoluteSlot - before.blockHeight + 1);

  node.controls.advance(60);
  await ann.submit(early);
  const { lastValidBlockHeight } = await connection.getLatestBlockhash();
  expect(lastValidBlockHeight - (await connection.getBlockHeight())).toBeLessThanOrEqual(150);
  node.controls.advance(91);
  await expect(ann.submit(late)).rejects.toThrow('Blockhash not found');
  await ann.submit(late, { skipPreflight: true });
  expect(await bob.usdc()).toBe(1n);
});

test('nothing runs without its true signature', async () => {
  const { node, ann, bob } = await twoWallets();
  const { message } = await ann.signTransfer(bob.address, 5n);
  const another = (await ann.signTransfer(bob.address, 1n)).signatures;

  for (const signatures of [undefined, another]) {
    const forged = new VersionedTransaction(message, signatures);
    await expect(ann.submit(forged)).rejects.toThrow('signature verification failure');
    await ann.submit(forged, { skipPreflight: true });
    expect(await node.rpc.transaction(signatureOf(forged))).toBeNull();
  }
  expect(await bob.usdc()).toBe(0n);
});

test('the real programs run: another token moves, and a frozen account does not', async () => {
  const { node, ann, bob, recipient } = await twoWallets();
  const mint = await ann.createToken(9n);
  const before = [ann.openTokenAccount(bob.address, mint)];
  const other = await node.rpc.transaction(await ann.transfer(bob.address, 9n, { mint, before }));
  expect(other?.tokenChanges).toContainEqual(expect.objectContaining({ mint, change: 9n }));
  expect(readTransfer(other!, recipient)).toMatchObject({ refused: 'wrong_token' });

  const { authority } = node.controls;
  const usdc = new PublicKey(node.usdcMint);
  const freeze = createFreezeAccountInstruction(bob.tokenAccount(), usdc, authority.publicKey);
  await ann.send([freeze], { cosigners: [authority] });
  await expect(ann.transfer(bob.address, 1n)).rejects.toThrow('0x11');
});

test('history pages with before and until, and an unknown signature is an error', async () => {
  const { ann, connection } = await twoWallets();
  const sent: string[] = [];
  for (const text of 'abcd') sent.unshift(await ann.send([memoInstruction(text)]));
  const list = async (page: object) =>
    (await connection.getSignaturesForAddress(ann.keypair.publicKey, page)).map((e) => e.signature);

  expect(await list({ limit: 2 })).toEqual(sent.slice(0, 2));
  expect(await list({ before: sent[0], limit: 2 })).toEqual(sent.slice(1, 3));
  expect(await list({ before: sent[0], until: sent[3] })).toEqual(sent.slice(1, 3));
  await expect(list({ until: '1'.repeat(64) })).rejects.toThrow('not found');
  await expect(list({ limit: 1_001 })).rejects.toThrow('Invalid params');
});

test('programs cannot be deployed, and rent is enforced', async () => {
  const { ann } = await twoWallets();
  const programId = new PublicKey('BPFLoaderUpgradeab1e11111111111111111111111');
  const deploy = new TransactionInstruction({ programId, keys: [], data: Buffer.alloc(4) });
  await expect(ann.send([deploy])).rejects.toThrow('InvalidProgramForExecution');
  const tip = { fromPubkey: ann.keypair.publicKey, toPubkey: Keypair.generate().publicKey };
  await expect(ann.send([SystemProgram.transfer({ ...tip, lamports: 1 })])).rejects.toThrow(
    'InsufficientFundsForRent',
  );
});

test.each(['legacy', 0] as const)(
  'damaged %s bytes never bring the chain down',
  async (version) => {
    const { node, ann, bob } = await twoWallets();
    const sound = (await ann.signTransfer(bob.address, 1n, { version, memo: 'm' })).serialize();
    // Most of a transaction is keys, so the counts and indexes at both ends get their own share.
    const place = fc.oneof(
      fc.constantFrom(0, 65, 66, 67, 68, 69),
      fc.integer({ min: sound.length - 28, max: sound.length - 1 }),
      fc.nat(sound.length - 1),
    );
    const edits = fc.array(fc.tuple(place, fc.oneof(fc.nat(8), fc.nat(255))), { maxLength: 3 });
    const cut = fc.oneof(
      fc.constant(sound.length),
      fc.constant(sound.length),
      fc.nat(sound.length),
    );

    await fc.assert(
      fc.asyncProperty(edits, cut, fc.boolean(), async (changes, length, skipPreflight) => {
        const bytes = Buffer.from(sound);
        for (const [index, value] of changes) bytes[index] = value;
        bytes.set(bs58.decode(ann.signMessage(bytes.subarray(65, length))), 1);
        const params = [bytes.toString('base64', 0, length), { encoding: 'base64', skipPreflight }];
        const reply = await node.transport({ method: 'sendTransaction', params });
        expect(reply).not.toMatchObject({ error: { code: -32603 } });
      }),
      { seed: 1, numRuns: 300 },
    );
    expect((await ann.usdc()) + (await bob.usdc())).toBe(10_000_000n);
  },
);
