import { createFreezeAccountInstruction } from '@solana/spl-token';
import { PublicKey } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { depositMemo } from '../../../shared/custody/clusters.ts';
import { DAY, MINUTE } from '../../../shared/time.ts';
import { personalKey } from '../../../solana/index.ts';
import { memoInstruction } from '../../../solana/sending.ts';
import { addressOf, byHand, payAll, usdcAt } from '../../../testing/custody.ts';
import { ownHunch, PASSWORD, refusal, usd, useHunch } from '../../../testing/hunch.ts';
import { NodeFaults } from '../../../testing/node-faults.ts';
import { TestWallet } from '../../../testing/wallet.ts';
import { depositAddresses, isOwnAddress } from '../../custody/index.ts';
import { readReserves } from '../reserves.ts';

const faults = new NodeFaults();
const hunch = useHunch({ wrapTransport: faults.wrapTransport });
const SOON = { timeout: 20_000 };

test('one transaction pays several personal addresses and the treasury, each once', async () => {
  const [ann, bob, cat] = [await hunch.signUp(), await hunch.signUp(), await hunch.signUp()];
  const [annsAddress, bobsAddress] = [await addressOf(ann), await addressOf(bob)];
  expect(await addressOf(ann)).toBe(annsAddress);
  expect(await isOwnAddress(hunch.deps, annsAddress)).toBe(true);
  const exchange = await hunch.wallet(usd(100));
  expect(await isOwnAddress(hunch.deps, exchange.address)).toBe(false);

  // The memo names Cat, which decides only whose the treasury's part is.
  const txSignature = await payAll(
    exchange,
    { [annsAddress]: usd(10), [bobsAddress]: usd(20), [hunch.deps.chain.depositAddress]: usd(3) },
    [memoInstruction(depositMemo(cat.user.depositReference, 'x'))],
  );
  const cash = () => Promise.all([ann, bob, cat].map((trader) => trader.cash()));
  await expect.poll(cash, SOON).toEqual([usd(10), usd(20), usd(3)]);
  await expect.poll(() => usdcAt(hunch, bobsAddress), SOON).toBe(0n);
  await expect.poll(() => usdcAt(hunch, hunch.deps.chain.depositAddress), SOON).toBe(usd(33));

  expect(await bob.call('POST /api/deposits', { txSignature })).toMatchObject({ amount: '20' });
  const stranger = await hunch.signUp();
  expect(await refusal(stranger.call('POST /api/deposits', { txSignature }))).toMatchObject({
    code: 'not_your_transfer',
  });
  expect(await cash()).toEqual([usd(10), usd(20), usd(3)]);
  expect(await ann.call('GET /api/portfolio/transactions')).toMatchObject([
    { type: 'deposit', amount: '10', txSignature },
  ]);
});

test('a withdrawal has the little that it lacks swept at once', async () => {
  const own = await ownHunch();
  const trader = await own.signUp();
  const wallet = await own.wallet(usd(1));
  await trader.prove(wallet);
  const txSignature = await payAll(wallet, { [await addressOf(trader)]: usd(0.5) });
  await trader.call('POST /api/deposits', { txSignature });
  const request = { id: 'all', walletAddress: wallet.address, amount: '0.5', password: PASSWORD };
  await trader.call('POST /api/withdrawals', request);
  await expect.poll(() => wallet.usdc(), SOON).toBe(usd(1));
  await expect.poll(() => own.audit(), SOON).toEqual([]);
});

async function stepByStep(env = {}) {
  const faults = new NodeFaults();
  const own = await ownHunch({ wrapTransport: faults.wrapTransport, env });
  const trader = await own.signUp();
  const address = await addressOf(trader);
  const sender = await own.wallet(usd(10_000));
  const pay = (amount: bigint) => payAll(sender, { [address]: amount });
  return { own, faults, trader, address, sender, pay, ...(await byHand(own)) };
}

test('a deposit that lands during a sweep is credited, though the balance hides it', async () => {
  const { own, faults, trader, address, pay, run, settle } = await stepByStep();
  await pay(usd(200));
  await run('watch-expected-addresses');
  faults.set('sendTransaction', async (request, truth) => {
    faults.heal();
    await pay(usd(200));
    return truth(request);
  });
  await run('sweep-addresses');
  await run('watch-expected-addresses');
  expect([await usdcAt(own, address), await trader.cash()]).toEqual([usd(200), usd(200)]);

  await settle();
  expect([await usdcAt(own, address), await trader.cash()]).toEqual([0n, usd(400)]);
  expect(await own.audit()).toEqual([]);
});

test('killed at each step of a deposit and its sweep, Hunch credits once and never reads short', async () => {
  const { own, trader, address, pay, killedAtEachStep } = await stepByStep();
  const rounds = await killedAtEachStep(
    ['watch-expected-addresses', 'sweep-addresses', 'watch-deposits'],
    async () => {
      await addressOf(trader);
      await pay(usd(100));
    },
    async (round) => {
      expect([await trader.cash(), await usdcAt(own, address)]).toEqual([usd(100 * round), 0n]);
    },
  );
  expect(rounds).toBeGreaterThan(12);
  expect(await own.audit()).toEqual([]);
}, 120_000);

test('dust is credited and counts in the reserves, and costs the treasury no SOL', async () => {
  const { own, trader, address, sender, pay, settle } = await stepByStep();
  const { rpc, depositAddress, practice, usdcMint } = own.deps.chain;
  const lamports = async () => (await rpc.account(depositAddress)).account!.lamports;
  const before = await lamports();
  for (const amount of [1n, 2n, usd(0.9)]) await pay(amount);
  await settle();
  expect(await trader.cash()).toBe(900_003n);
  expect(await own.visitor.call('GET /api/reserves')).toMatchObject({
    onChain: '0.900003',
    owed: '0.900003',
  });
  expect(await lamports()).toBe(before);

  // Small deposits are swept together, once an hour.
  await pay(usd(1));
  await settle();
  await pay(usd(2));
  await settle();
  expect(await usdcAt(own, address)).toBe(usd(2));

  const afterOneSweep = await lamports();
  const { authority } = practice!.local!;
  await new TestWallet(`${own.url}/api/solana/rpc`, usdcMint, authority).send([
    createFreezeAccountInstruction(
      sender.tokenAccount(address),
      new PublicKey(usdcMint),
      authority.publicKey,
    ),
  ]);
  own.advanceClock(DAY);
  await settle();
  expect(await lamports()).toBe(afterOneSweep);
});

test('a deposit in a hole of the history, or under other transactions, is found later', async () => {
  const { own, faults, trader, address, sender, pay, run, settle } = await stepByStep();
  faults.hole(0);
  await pay(usd(0.5));
  await settle();
  expect(await trader.cash()).toBe(0n);

  faults.heal();
  for (let sent = 0; sent < 30; sent += 1) await sender.transfer(address, 0n);
  own.advanceClock(MINUTE);
  await run('watch-all-addresses');
  await settle();
  expect(await trader.cash()).toBe(usd(0.5));
});

test('a deposit above a limit is credited, and can only be withdrawn', async () => {
  const { trader, pay, settle } = await stepByStep();
  await trader.call('PUT /api/user/limits/deposits', { period: 'day', amount: '10' });
  await pay(usd(25));
  await settle();
  expect(await trader.call('GET /api/user/limits')).toMatchObject({ withdrawOnly: '15' });
});

test('a sweep of an address that the books have lost is no second deposit', async () => {
  const { own, trader, address, sender, pay, settle } = await stepByStep();
  const { chain, db } = own.deps;
  await depositAddresses(db).deleteMany({});
  await pay(usd(40));
  const key = personalKey(chain.treasury, trader.user.depositReference);
  const personal = new TestWallet(`${own.url}/api/solana/rpc`, chain.usdcMint, key);
  const memo = memoInstruction(`hunch-sweep:${trader.user.depositReference}:1`);
  await sender.send([personal.transferInstruction(chain.depositAddress, usd(40)), memo], {
    cosigners: [key],
  });
  await settle();
  expect([await trader.cash(), await usdcAt(own, address)]).toEqual([usd(40), 0n]);
  expect(await readReserves(own.deps)).toMatchObject({ onChain: usd(40), owed: usd(40) });
});

test('USDC taken from a personal address with a stolen key is an unknown payout', async () => {
  const { own, trader, sender, pay, run, settle } = await stepByStep();
  const operator = await own.operator();
  const { chain } = own.deps;
  await pay(usd(40));
  await run('watch-expected-addresses');
  const key = personalKey(chain.treasury, trader.user.depositReference);
  const personal = new TestWallet(`${own.url}/api/solana/rpc`, chain.usdcMint, key);
  await sender.send([personal.transferInstruction(sender.address, usd(40))], { cosigners: [key] });
  const { onChain, owed } = await readReserves(own.deps);
  expect(owed - onChain).toBe(usd(40));

  await settle({ mayBeShort: true });
  const [unknown] = await operator.call('GET /api/operator/strays');
  expect(unknown).toMatchObject({ unsettled: '40' });
  const charge = { txSignature: unknown!.txSignature, accountId: operator.user.id, reason: 'Mine' };
  await operator.call('POST /api/operator/strays/:txSignature/settle', charge);
  expect(await own.audit()).toEqual([]);
});
