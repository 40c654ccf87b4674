import { AccountLayout, ASSOCIATED_TOKEN_PROGRAM_ID, TOKEN_PROGRAM_ID } from '@solana/spl-token';
import { Keypair, TransactionMessage } from '@solana/web3.js';
import { expect, test, vi } from 'vitest';
import { rpc } from './rpc.ts';
import { buildTransfer } from './transaction.ts';

vi.mock('./rpc.ts');

const address = () => Keypair.generate().publicKey.toBase58();

function tokenAccount(amount: bigint) {
  const data = Buffer.alloc(AccountLayout.span);
  data.writeBigUInt64LE(amount, AccountLayout.offsetOf('amount'));
  return { data: [data.toString('base64'), 'base64'] };
}

test("a recipient's missing token account is opened in the same transaction", async () => {
  const lifetime = { blockhash: address(), lastValidBlockHeight: 150 };
  for (const value of [tokenAccount(5_000_000n), null, 1e9, { err: null }, lifetime]) {
    vi.mocked(rpc).mockResolvedValueOnce({ context: { slot: 1 }, value } as never);
  }
  const to = { cluster: 'devnet', usdcMint: address(), address: address() } as const;
  const { transaction } = await buildTransfer({
    from: address(),
    to,
    amount: 2_010_000n,
    memo: 'hi',
  });

  const [open, transfer, memo] = TransactionMessage.decompile(transaction.message).instructions;
  expect([open?.programId, transfer?.programId]).toEqual([
    ASSOCIATED_TOKEN_PROGRAM_ID,
    TOKEN_PROGRAM_ID,
  ]);
  expect(transfer?.keys[2]?.pubkey).toEqual(open?.keys[1]?.pubkey);
  expect(transfer?.data.readBigUInt64LE(1)).toBe(2_010_000n);
  expect(memo?.data.toString()).toBe('hi');
});
