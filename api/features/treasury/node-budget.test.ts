import { Keypair } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { RateLimited } from '../../solana/index.ts';
import { ownHunch, refusal, usd } from '../../testing/hunch.ts';
import { NodeFaults } from '../../testing/node-faults.ts';
import { withdrawer } from '../../testing/withdrawer.ts';

const BALANCE = 'GET /api/solana/usdc-balance/:walletAddress';
const walletAddress = Keypair.generate().publicKey.toBase58();

test("a 429 on a visitor's read holds up no payout", async () => {
  const faults = new NodeFaults();
  const hunch = await ownHunch({ wrapTransport: faults.wrapTransport });
  const { withdraw, ended } = await withdrawer(hunch);
  const dropped = faults.after(1, 'sendTransaction', () => ({ result: 'accepted' }));
  await withdraw();
  await dropped;

  faults.set('getBalance', () => Promise.reject(new RateLimited(600_000)));
  const read = { method: 'getBalance', params: [walletAddress] };
  const refused = await refusal(hunch.visitor.call('POST /api/solana/rpc', read));
  expect(refused).toMatchObject({ status: 503 });
  faults.heal();
  expect(await ended()).toMatchObject({ status: 'completed' });
});

test('a visitor who has had their share reaches the node by no route, and money still moves', async () => {
  const faults = new NodeFaults();
  const hunch = await ownHunch({
    wrapTransport: faults.wrapTransport,
    env: { HUNCH_RPC_CALLS_PER_MONTH: '10,000' },
  });
  const { ann, withdraw, ended } = await withdrawer(hunch);
  const { call } = hunch.visitor;

  const reads = [];
  for (let count = 0; count < 100; count += 1) {
    reads.push((await hunch.visitor.post('/api/solana/rpc', { method: 'getVersion' })).status);
  }
  expect(reads.filter((status) => status === 200).length).toBeLessThan(20);
  for (const ask of [
    () => call(BALANCE, { walletAddress }),
    () => call('POST /api/solana/rpc', { method: 'getVersion' }),
    () => call('GET /api/reserves'),
    () => call('GET /api/reserves/breakdown'),
  ]) {
    expect(await refusal(ask())).toMatchObject({ status: 429, code: 'rate_limited' });
  }

  expect(await ann.call(BALANCE, { walletAddress })).toEqual({ balance: '0' });
  await hunch.deps.chain.practice!.deposit(usd(5), `hunch:${ann.user.depositReference}`);
  await expect.poll(() => ann.cash()).toBe(usd(55));
  await withdraw();
  expect(await ended()).toMatchObject({ status: 'completed' });
});

test('an account that reports made-up transfers spends only its own share, and can still withdraw', async () => {
  const hunch = await ownHunch({ env: { HUNCH_RPC_CALLS_PER_MONTH: '10000' } });
  const { ann, withdraw, ended } = await withdrawer(hunch);
  const statuses = [];
  for (let count = 0; count < 60; count += 1) {
    statuses.push((await ann.post('/api/deposits', { txSignature: '1'.repeat(64) })).status);
  }
  expect(new Set(statuses)).toEqual(new Set([202, 429]));
  await withdraw();
  expect(await ended()).toMatchObject({ status: 'completed' });
});
