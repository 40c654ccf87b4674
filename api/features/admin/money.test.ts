import { PublicKey, SystemProgram } from '@solana/web3.js';
import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../shared/time.ts';
import {
  ownHunch,
  PASSWORD,
  refusal,
  usd,
  useHunch,
  type TestHunch,
  type Trader,
} from '../../testing/hunch.ts';
import { NodeFaults, unreachable } from '../../testing/node-faults.ts';
import { keyFile, startNode } from '../../testing/solana-node.ts';
import type { TestWallet } from '../../testing/wallet.ts';
import { withdrawer } from '../../testing/withdrawer.ts';
import { creditTransfer } from '../deposits/index.ts';
import { ensureDemoUser, makeOperator } from '../identity/index.ts';

const ASSIGN = 'POST /api/operator/suspense/:txSignature/assign';
const RETRY = 'POST /api/operator/withdrawals/:id/retry';
const reason = 'They showed the receipt';

const faults = new NodeFaults();
const hunch = useHunch({ wrapTransport: faults.wrapTransport });

/** $7 that names no account, from a wallet that nobody has proven. */
async function unknownPayout({ deps }: TestHunch, wallet: TestWallet): Promise<string> {
  const txSignature = await wallet.transfer(deps.chain.depositAddress, usd(7));
  await creditTransfer(deps, txSignature);
  return txSignature;
}

describe('a transfer in suspense', () => {
  test('is assigned whole and once, and what is owed does not change', async () => {
    const [operator, ann, bob, wallet] = await Promise.all([
      hunch.operator(),
      hunch.signUp(),
      hunch.signUp(),
      hunch.wallet(),
    ]);
    const txSignature = await unknownPayout(hunch, wallet);
    const treasury = () => operator.call('GET /api/operator/treasury');
    const assign = ({ user }: Trader) =>
      operator.call(ASSIGN, { txSignature, accountId: user.id, reason });
    const { owed, suspense } = await treasury();
    expect(suspense).toBe('7');
    expect((await operator.call('GET /api/operator/workload')).suspense).toBe(1);
    expect(await operator.call('GET /api/operator/suspense')).toMatchObject([
      { txSignature, amount: '7', sender: wallet.address },
    ]);

    const [first] = await Promise.allSettled([assign(ann), assign(bob)]);
    const [winner, loser] = first.status === 'fulfilled' ? [ann, bob] : [bob, ann];
    await assign(winner);
    expect((await refusal(assign(loser))).code).toBe('already_credited');
    expect([await winner.cash(), await loser.cash()]).toEqual([usd(7), 0n]);
    expect(await treasury()).toMatchObject({ owed, onChain: owed, suspense: '0' });
    expect(await operator.call('GET /api/operator/actions')).toMatchObject([
      { action: 'assign_suspense', account: winner.user.handle, amount: '7', reason },
    ]);
  });

  test('must have arrived, takes no amount, and never goes to a demo account', async () => {
    const [operator, wallet] = await Promise.all([hunch.operator(), hunch.wallet()]);
    const accountId = operator.user.id;
    const elsewhere = await wallet.transfer((await hunch.wallet()).address, usd(7));
    const unarrived = operator.call(ASSIGN, { txSignature: elsewhere, accountId, reason });
    expect((await refusal(unarrived)).code).toBe('not_found');

    const txSignature = await unknownPayout(hunch, wallet);
    const path = `/api/operator/suspense/${txSignature}/assign`;
    expect((await operator.post(path, { accountId, reason, amount: 99 })).status).toBe(400);
    const demo = await ensureDemoUser(hunch.deps, 'demo-owl');
    const toDemo = operator.call(ASSIGN, { txSignature, accountId: demo.id, reason });
    expect((await refusal(toDemo)).code).toBe('forbidden');
  });
});

test('outside practice mode an operator cannot trade or be assigned suspense, and low SOL is flagged', async () => {
  const node = await startNode({ posingAs: 'devnet' });
  const [treasury, wallet] = [await node.wallet(0n), await node.wallet(usd(100))];
  const real = await ownHunch({
    env: {
      SOLANA_CLUSTER: 'devnet',
      HUNCH_NEW_WALLET_WAIT_SECONDS: '0',
      SOLANA_RPC_URL: node.url,
      HUNCH_TREASURY_KEY_FILE: await keyFile(treasury.keypair),
    },
  });
  const [operator, ann] = await Promise.all([real.signUp(), real.signUp()]);
  await makeOperator(real.deps.db, operator.user.email);
  await creditTransfer(real.deps, await operator.pay(wallet, usd(30)));
  const market = await operator.createMarket({ liquidity: 20 });

  expect((await refusal(operator.buy(market, { amount: 1 }))).code).toBe('forbidden');
  const paid = await operator.pay(wallet, usd(2));
  const bet = { marketId: market.id, outcome: 'yes', amount: 2, txSignature: paid };
  expect((await refusal(operator.call('POST /api/bets/usdc', bet))).code).toBe('forbidden');
  expect(await operator.cash()).toBe(usd(12));

  const txSignature = await unknownPayout(real, wallet);
  const toSelf = operator.call(ASSIGN, { txSignature, accountId: operator.user.id, reason });
  expect((await refusal(toSelf)).code).toBe('forbidden');
  await operator.call(ASSIGN, { txSignature, accountId: ann.user.id, reason });
  expect((await ann.buy(market, { amount: 7 })).status).toBe('filled');

  const { lamports, lowOnSol } = await operator.call('GET /api/operator/treasury');
  expect(lowOnSol).toBe(false);
  const [fromPubkey, toPubkey] = [treasury.keypair.publicKey, new PublicKey(wallet.address)];
  const allButRent = lamports - (await node.rpc.rentExemption(0)) - 10_000;
  await treasury.send([SystemProgram.transfer({ fromPubkey, toPubkey, lamports: allButRent })]);
  expect(await operator.call('GET /api/operator/treasury')).toMatchObject({
    lowOnSol: true,
    payoutsLeft: 0,
  });
  await ann.prove(wallet);
  await ann.sell(market, { all: true });
  await ann.call('POST /api/withdrawals', {
    id: 'w',
    walletAddress: wallet.address,
    amount: 5,
    password: PASSWORD,
  });
  expect(await operator.call('GET /api/operator/withdrawals')).toMatchObject([
    { why: expect.stringContaining('too little SOL') },
  ]);
  expect(await real.audit()).toEqual([]);
});

test('a stuck withdrawal says why, and however often it is tried it pays once', async () => {
  const [operator, { ann, wallet, withdraw, look, ended }] = await Promise.all([
    hunch.operator(),
    withdrawer(hunch),
  ]);
  const swallowed: (() => Promise<unknown>)[] = [];
  faults.set('sendTransaction', (request, truth) => {
    swallowed.push(() => truth(request));
    return { result: 'accepted' };
  });
  await withdraw();
  await expect.poll(() => swallowed.length).toBeGreaterThan(0);
  const pending = async () => (await operator.call('GET /api/operator/withdrawals'))[0]!;
  const { id, ...fresh } = await pending();
  expect(fresh).toMatchObject({ handle: ann.user.handle, amount: '10', stuck: false });
  expect(fresh.why).toMatch(/not finalized/);
  hunch.advanceClock(5 * MINUTE);
  expect((await operator.call('GET /api/operator/workload')).stuckWithdrawals).toBe(1);

  const retryAtOnce = () =>
    Promise.all(Array.from({ length: 5 }, () => operator.call(RETRY, { id, reason })));
  await retryAtOnce();
  expect(await pending()).toMatchObject({ stuck: true, attempts: 1 });
  hunch.deps.chain.practice!.local!.advance(151);
  await retryAtOnce();
  expect((await pending()).attempts).toBe(2);
  expect((await look()).txSignature).not.toBe(fresh.txSignature);

  faults.set('getEpochInfo', unreachable);
  expect((await pending()).why).toMatch(/until the node answers/);
  expect((await refusal(operator.call(RETRY, { id, reason }))).status).toBe(503);

  faults.heal();
  await retryAtOnce();
  await Promise.all(swallowed.map((land) => land()));
  await ended();
  expect(await operator.call(RETRY, { id, reason })).toEqual({ status: 'completed' });
  expect([await ann.cash(), await wallet.usdc()]).toEqual([usd(40), usd(11)]);
  expect(await operator.call('GET /api/operator/actions', { limit: 1 })).toMatchObject([
    { action: 'retry_withdrawal', account: ann.user.handle, amount: '10', reason },
  ]);
});
