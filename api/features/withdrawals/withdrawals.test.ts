import {
  AuthorityType,
  createCloseAccountInstruction,
  createSetAuthorityInstruction,
} from '@solana/spl-token';
import { Keypair, SystemProgram } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { refusal, usd, useHunch } from '../../testing/hunch.ts';
import { withdrawer } from '../../testing/withdrawer.ts';

const hunch = useHunch();

test('a withdrawal reaches the wallet to the millionth, and the statement says so', async () => {
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch);
  expect(await withdraw({ amount: '12.345678' })).toMatchObject({ id: 'first' });
  expect(await ann.cash()).toBe(usd('37.654322'));

  const { status, txSignature } = await ended();
  expect(status).toBe('completed');
  expect(await wallet.usdc()).toBe(usd('13.345678'));
  expect((await hunch.deps.chain.rpc.transaction(txSignature!))?.memos).toEqual([
    expect.stringMatching(/^hunch-withdrawal:[0-9a-f]{24}$/),
  ]);
  expect(await ann.call('GET /api/portfolio/transactions', { limit: 1 })).toMatchObject([
    { type: 'withdrawal', amount: '12.345678', cashChange: '-12.345678', status, txSignature },
  ]);
});

test('one id pays once, two ids pay twice, and an id cannot change its meaning', async () => {
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch);
  await Promise.all(['first', 'first', 'first', 'second'].map((id) => withdraw({ id })));
  const [first, second] = [await ended(), await ended('second')];

  expect(first.txSignature).not.toBe(second.txSignature);
  expect(await withdraw()).toEqual(first);
  expect(await refusal(withdraw({ amount: 11 }))).toMatchObject({ status: 409, code: 'id_reused' });
  expect([await ann.cash(), await wallet.usdc()]).toEqual([usd(30), usd(21)]);
});

test('withdrawals that race through two instances spend the cash once and are each paid once', async () => {
  const sibling = await hunch.sibling();
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch);
  const results = await Promise.allSettled(
    Array.from({ length: 8 }, (_, n) => withdraw({ id: `w${n}` }, n % 2 ? ann : ann.via(sibling))),
  );

  const taken = results.flatMap((result) => (result.status === 'fulfilled' ? result.value.id : []));
  expect(taken).toHaveLength(5);
  for (const id of taken) expect(await ended(id)).toMatchObject({ status: 'completed' });
  expect([await ann.cash(), await wallet.usdc()]).toEqual([0n, usd(51)]);
});

test('it needs the password, a wallet that this account has proven, and the cash', async () => {
  const { ann, withdraw, look } = await withdrawer(hunch);
  const bob = await withdrawer(hunch);
  const named = (await hunch.wallet()).address;
  await ann.call('POST /api/user/wallet', { walletAddress: named });

  for (const [fields, status, code] of [
    [{ password: 'not the password' }, 403, 'wrong_password'],
    [{ walletAddress: named }, 403, 'wallet_not_proven'],
    [{ walletAddress: bob.wallet.address }, 403, 'wallet_not_proven'],
    [{ amount: '0.99' }, 400, 'invalid'],
    [{ amount: '50.000001' }, 409, 'insufficient_cash'],
  ] as const) {
    expect(await refusal(withdraw(fields))).toMatchObject({ status, code });
  }
  expect(await ann.cash()).toBe(usd(50));

  await bob.withdraw();
  expect(await refusal(look())).toMatchObject({ status: 404 });
});

test('less than a dollar can be withdrawn when it is all the cash', async () => {
  const { wallet, withdraw, ended } = await withdrawer(hunch, 3n);
  await withdraw({ amount: '0.000003' });
  await ended();
  expect(await wallet.usdc()).toBe(1_000_003n);
});

test('a closed USDC account is not opened again at the expense of the treasury', async () => {
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch);
  await withdraw();
  const paid = await ended();
  await wallet.transfer((await hunch.wallet()).address, usd(11));
  const owner = wallet.keypair.publicKey;
  await wallet.send([createCloseAccountInstruction(wallet.tokenAccount(), owner, owner)]);

  const again = await refusal(withdraw({ id: 'second' }));
  expect(again).toMatchObject({ status: 409, code: 'no_token_account' });
  expect(await withdraw()).toEqual(paid);
  expect(await ann.cash()).toBe(usd(40));
});

test('a USDC account that was given away, or an address that a program owns, is not paid', async () => {
  const { wallet, withdraw } = await withdrawer(hunch);
  const [owner, stranger] = [wallet.keypair.publicKey, Keypair.generate().publicKey];
  await wallet.send([
    createSetAuthorityInstruction(
      wallet.tokenAccount(),
      owner,
      AuthorityType.AccountOwner,
      stranger,
    ),
  ]);
  expect(await refusal(withdraw())).toMatchObject({ code: 'no_token_account' });

  await wallet.send([SystemProgram.assign({ accountPubkey: owner, programId: stranger })]);
  expect(await refusal(withdraw())).toMatchObject({ status: 400, code: 'invalid' });
});
