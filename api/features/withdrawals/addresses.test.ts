import { ACCOUNT_SIZE, createCloseAccountInstruction, TOKEN_PROGRAM_ID } from '@solana/spl-token';
import { LAMPORTS_PER_SOL } from '@solana/web3.js';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../shared/time.ts';
import { ownHunch, PASSWORD, refusal, usd, useHunch, type TestHunch } from '../../testing/hunch.ts';
import { drainTreasurySol } from '../../testing/treasury.ts';
import { TestWallet } from '../../testing/wallet.ts';
import { withdrawer } from '../../testing/withdrawer.ts';
import { HOLDS_JOB, HOUSE_ID } from '../identity/index.ts';
import { removeWaitingDestinations } from '../identity/wallets/destinations.ts';
import { publishRoot } from '../reserves/publish.ts';

const NO_ACCOUNT = { status: 409, code: 'no_token_account' };

/** It has never been on the chain. */
const newWallet = ({ url, deps }: TestHunch) =>
  new TestWallet(`${url}/api/solana/rpc`, deps.chain.usdcMint);

async function saver(hunch: TestHunch) {
  const parts = await withdrawer(hunch);
  const { ann, wallet } = parts;
  const save = (address: string, fields = {}) =>
    ann.call('POST /api/user/withdrawal-addresses', {
      ...{ address, label: 'Exchange', password: PASSWORD },
      ...fields,
    });
  const remove = (address: string) =>
    ann.call('DELETE /api/user/withdrawal-addresses/:address', { address });

  /** Empties the USDC account and closes it, with its rent going to the proven wallet. */
  async function takeRent(from: TestWallet) {
    const [owner, taker] = [from.keypair.publicKey, wallet.keypair.publicKey];
    const empty = from.transferInstruction(wallet.address, await from.usdc());
    const close = createCloseAccountInstruction(from.tokenAccount(), taker, owner);
    await wallet.send([empty, close], { cosigners: [from.keypair] });
  }
  return { ...parts, save, remove, takeRent };
}

const houseCash = ({ deps }: TestHunch) => {
  const house = `cash:${HOUSE_ID}` as const;
  return deps.ledger.read({ needs: { balances: [house] }, look: (view) => view.balance(house) });
};

describe('with no wait', () => {
  const hunch = useHunch();

  test('an address is paid once this account has saved it, and its owner is told', async () => {
    const [{ ann, save, withdraw, ended }, bob] = [await saver(hunch), await saver(hunch)];
    const exchange = await hunch.wallet(usd(1));
    const { address } = exchange;
    await bob.save(address);
    expect(await refusal(save(address, { password: 'a guess' }))).toMatchObject({ status: 403 });
    expect(await refusal(withdraw({ walletAddress: address }))).toMatchObject({
      code: 'wallet_not_proven',
    });

    expect(await save(` ${address}\n`)).toMatchObject({ address, accountFee: '0', problem: null });
    await save(address, { label: 'Savings' });
    expect(await ann.call('GET /api/user/withdrawal-addresses')).toEqual([
      { address, label: 'Savings', payableAt: null },
    ]);
    const notices = await ann.call('GET /api/notices');
    expect(notices.filter(({ body }) => body.includes(address))).toHaveLength(1);

    await withdraw({ walletAddress: address });
    await ended();
    expect([await ann.cash(), await exchange.usdc()]).toEqual([usd(40), usd(11)]);
  });

  test("token accounts, mints, programs and Hunch's own addresses cannot be saved", async () => {
    const { ann, save, wallet } = await saver(hunch);
    const { usdcMint, depositAddress } = hunch.deps.chain;
    const personal = await (await hunch.signUp()).call('GET /api/user/deposit-address');
    for (const [address, why] of [
      [wallet.tokenAccount().toBase58(), /token account/],
      [usdcMint, /mint/],
      [newWallet(hunch).tokenAccount().toBase58(), /program/],
      [TOKEN_PROGRAM_ID.toBase58(), /program/],
      [depositAddress, /this site's own/],
      [personal.address, /this site's own/],
      ['0x52908400098527886E0F7030069857D2E4169EE7', /Solana address/],
    ] as const) {
      expect(await refusal(save(address))).toMatchObject({
        status: 400,
        message: expect.stringMatching(why),
      });
    }
    expect(await ann.call('GET /api/user/withdrawal-addresses')).toEqual([]);
  });

  test('a missing USDC account is opened once, for a fee that is told first', async () => {
    const { ann, save, remove, withdraw, ended, takeRent } = await saver(hunch);
    const fresh = newWallet(hunch);
    const to = { walletAddress: fresh.address };
    expect(await save(fresh.address)).toMatchObject({ accountFee: '1' });
    expect(await refusal(withdraw({ ...to, maxAccountFee: 0 }))).toMatchObject(NO_ACCOUNT);
    expect(await refusal(withdraw({ ...to, id: 'all', amount: 50 }))).toMatchObject({
      code: 'insufficient_cash',
      message: expect.stringContaining('costs $1'),
    });

    await Promise.all([withdraw(to), withdraw(to)]);
    expect(await ended()).toMatchObject({ status: 'completed', accountFee: '1' });
    expect([await ann.cash(), await fresh.usdc()]).toEqual([usd(39), usd(10)]);
    expect(await houseCash(hunch)).toBe(usd(1));
    expect(await ann.call('GET /api/portfolio/export.csv', {})).toMatch(
      /account_fee,completed,.*,1,-1,39,/,
    );

    await takeRent(fresh);
    await remove(fresh.address);
    expect(await save(fresh.address)).toMatchObject({ problem: expect.stringMatching(/once/) });
    expect(await refusal(withdraw({ ...to, id: 'again' }))).toMatchObject(NO_ACCOUNT);
  });
});

describe('with a wait', () => {
  const hunch = useHunch({ env: { HUNCH_NEW_WALLET_WAIT_SECONDS: '3600' } });

  test('a new address waits, and removing it returns the amount and the fee', async () => {
    const { ann, save, remove, withdraw, ended } = await saver(hunch);
    const [first, second] = [newWallet(hunch).address, newWallet(hunch).address];
    const { payableAt } = await save(first);
    expect(await withdraw({ walletAddress: first })).toMatchObject({
      hold: { newWalletUntil: payableAt },
    });
    expect(await ann.cash()).toBe(usd(39));
    expect(await save(second)).toMatchObject({ problem: expect.stringMatching(/pending/) });
    expect(await (await hunch.operator()).call('GET /api/operator/held-withdrawals')).toMatchObject(
      [{ walletAddress: first, walletProvenAt: null }],
    );
    await publishRoot(hunch.deps);
    expect(await hunch.audit()).toEqual([]);

    await remove(first);
    expect(await ended()).toMatchObject({ status: 'failed' });
    expect(await ann.cash()).toBe(usd(50));
  });

  test('the fee returns if somebody else opens the account during the wait', async () => {
    const { ann, wallet, save, withdraw, ended } = await saver(hunch);
    const fresh = newWallet(hunch);
    await save(fresh.address);
    await withdraw({ walletAddress: fresh.address });
    await wallet.send([wallet.openTokenAccount(fresh.address)]);
    hunch.advanceClock(3_601_000);
    hunch.deps.wake(HOLDS_JOB);

    expect(await ended()).toMatchObject({ status: 'completed' });
    expect([await ann.cash(), await fresh.usdc()]).toEqual([usd(40), usd(10)]);
  });

  test('a reset of the password removes the addresses that still wait, and no others', async () => {
    const { ann, save } = await saver(hunch);
    const { address } = await save(newWallet(hunch).address);
    hunch.advanceClock(3_601_000);
    await save(newWallet(hunch).address);
    await removeWaitingDestinations(hunch.deps, ann.user.id);
    expect(await ann.call('GET /api/user/withdrawal-addresses')).toMatchObject([{ address }]);
  });
});

test("three accounts that close accounts for their rent pay for each, and get a day's budget at most", async () => {
  const hunch = await ownHunch();
  const { rpc, depositAddress } = hunch.deps.chain;
  const rent = await rpc.rentExemption(ACCOUNT_SIZE);
  const lamports = async () => (await rpc.account(depositAddress)).account!.lamports;
  await drainTreasurySol(hunch, LAMPORTS_PER_SOL / 40 + 25 * rent);
  const before = await lamports();
  const thieves = [await saver(hunch), await saver(hunch), await saver(hunch)];

  async function raid(id: string) {
    const taken = thieves.map(async ({ save, withdraw, ended, takeRent }) => {
      const fresh = newWallet(hunch);
      await save(fresh.address);
      const accepted = await withdraw({ id, walletAddress: fresh.address }).catch(() => null);
      if (!accepted) return false;
      await ended(id);
      await takeRent(fresh);
      return true;
    });
    return (await Promise.all(taken)).filter(Boolean).length;
  }
  expect([await raid('first'), await raid('second')]).toEqual([2, 0]);
  expect(before - (await lamports())).toBeLessThan(2.1 * rent);
  expect(await houseCash(hunch)).toBe(usd(2));

  const honest = await withdrawer(hunch);
  await honest.withdraw();
  expect(await honest.ended()).toMatchObject({ status: 'completed' });
  hunch.advanceClock(DAY);
  expect(await raid('third')).toBe(2);
  expect(await hunch.audit()).toEqual([]);
});
