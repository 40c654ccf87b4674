// Real transfers on the local chain. Hunch's server is a stand-in with the same answers.
import { createFreezeAccountInstruction } from '@solana/spl-token';
import { PublicKey, SystemProgram, type VersionedTransaction } from '@solana/web3.js';
import { afterEach, expect, test, vi } from 'vitest';
import { ONE, toDecimal } from '#shared/money';
import type { UserView } from '#shared/views';
import type { RpcRequest } from '../../api/solana/index.ts';
import { NodeFaults } from '../../api/testing/node-faults.ts';
import { startNode } from '../../api/testing/solana-node.ts';
import { TestWallet } from '../../api/testing/wallet.ts';
import { api } from '../data/api/client.ts';
import { pay } from './payments.ts';
import type { PendingBet } from './pendingPayments.ts';
import type { Wallet } from './wallet.ts';

vi.mock('./connection.ts');
vi.mock('./pendingPayments.ts', () => ({
  isOwnerSignedIn: () => true,
  savePayment: vi.fn(),
  forgetPayment: vi.fn(),
}));
vi.mock('../data/util/sleep.ts', () => ({ sleep: () => new Promise(setImmediate) }));
vi.stubGlobal('navigator', {});
afterEach(() => void vi.restoreAllMocks());

const BLOCKHASH_LIFE = 151;
const AMOUNT = 10n * ONE;
const BET: PendingBet = {
  terms: { marketId: 'rain', outcome: 'yes', amount: '10' },
  outcomeLabel: 'Yes',
  marketTitle: 'Will it rain?',
};

async function setUp() {
  const node = await startNode({ posingAs: 'devnet' });
  const [payer, treasury] = [await node.wallet(100n * ONE), await node.wallet(0n)];
  const faults = new NodeFaults();
  const transport = faults.wrapTransport(node.transport);
  const server = { isBlind: false, reservesLag: 0, claims: 0 };

  const owed = async () => (server.isBlind ? 0n : treasury.usdc());
  async function claim(credited: object) {
    server.claims += 1;
    return (await owed()) > 0n ? credited : { status: 'pending' };
  }
  const routes: Record<string, (input: never) => unknown> = {
    'POST /api/solana/rpc': (request: RpcRequest) => transport(request),
    'GET /api/solana/config': () => ({
      cluster: 'devnet',
      usdcMint: node.usdcMint,
      platformDepositAddresses: { devnet: treasury.address },
    }),
    'GET /api/solana/usdc-balance/:walletAddress': async () => ({
      balance: toDecimal(await payer.usdc()),
    }),
    'GET /api/reserves': async () => ({
      slot: (await payer.connection.getSlot()) - server.reservesLag,
      onChain: toDecimal(server.reservesLag ? 0n : await treasury.usdc()),
      owed: toDecimal(await owed()),
    }),
    'GET /api/portfolio/transactions': () => [],
    'POST /api/deposits': () => claim({ amount: '10' }),
    'POST /api/bets/usdc': () => claim({ amount: '10', shares: '20', pricePerShare: '0.5' }),
  };
  vi.spyOn(api, 'call').mockImplementation(((route: string, input: never) =>
    Promise.resolve(routes[route]!(input))) as never);

  const sign = (transaction: VersionedTransaction) => {
    transaction.sign([payer.keypair]);
    return Promise.resolve(transaction);
  };
  const signAndSend = vi.fn(async (transaction: VersionedTransaction) =>
    payer.submit(await sign(transaction)),
  );
  const payWith = (bet: PendingBet | null, wallet: Partial<Wallet> = { signAndSend }) =>
    pay({
      user: { id: 'ann', depositReference: 'ref' } as UserView,
      from: { status: 'connected', address: payer.address, wallet: wallet as Wallet },
      recipient: treasury.address,
      amount: AMOUNT,
      bet,
      onSent: () => undefined,
    });
  const expire = () => node.controls.advance(BLOCKHASH_LIFE);

  /** The transfer lands, but the node has a hole in its history there, and Hunch cannot see it. */
  function landUnseen(meanwhile: () => unknown = () => null) {
    server.isBlind = true;
    faults.set('getSignatureStatuses', () => ({
      result: { context: { slot: Number.MAX_SAFE_INTEGER }, value: [null] },
    }));
    signAndSend.mockImplementationOnce(async (transaction) => {
      const signature = await payer.submit(await sign(transaction));
      expire();
      await meanwhile();
      return signature;
    });
  }

  const tools = { sign, signAndSend, payWith, expire, landUnseen };
  return { node, payer, treasury, faults, server, ...tools };
}

async function leaveLamports(wallet: TestWallet, to: TestWallet, left: number) {
  const [fromPubkey, toPubkey] = [wallet.keypair.publicKey, to.keypair.publicKey];
  await wallet.send([SystemProgram.transfer({ fromPubkey, toPubkey, lamports: 1e9 - 5e3 - left })]);
}

const eachKind = test.for([
  ['a bet', BET],
  ['a deposit', null],
] as const);
const unsent = (reason: RegExp) => ({ is: 'unsent', reason: expect.stringMatching(reason) });

eachKind('%s from a wallet with no SOL is stopped before the wallet is asked', async ([, bet]) => {
  const { payer, treasury, signAndSend, payWith } = await setUp();
  await leaveLamports(payer, treasury, 0);
  expect(await payWith(bet)).toEqual(unsent(/needs a little SOL .* It has 0 SOL/));
  expect(signAndSend).not.toHaveBeenCalled();
});

test('so is one whose SOL is all needed for rent', async () => {
  const { payer, treasury, signAndSend, payWith } = await setUp();
  const rent = await payer.connection.getMinimumBalanceForRentExemption(0);
  await leaveLamports(payer, treasury, rent);
  expect(await payWith(null)).toEqual(unsent(/needs a little SOL .* It has 0\.000\d+ SOL/));
  expect(signAndSend).not.toHaveBeenCalled();
});

test.for([
  ['payer', /The USDC in your wallet is frozen/],
  ['treasury', /Hunch's USDC account is frozen/],
] as const)("the %s's frozen account is named before the wallet is asked", async ([who, cause]) => {
  const scene = await setUp();
  const { authority } = scene.node.controls;
  const mint = new PublicKey(scene.node.usdcMint);
  const freeze = createFreezeAccountInstruction(
    scene[who].tokenAccount(),
    mint,
    authority.publicKey,
  );
  await scene.payer.send([freeze], { cosigners: [authority] });
  expect(await scene.payWith(null)).toEqual(unsent(cause));
  expect(scene.signAndSend).not.toHaveBeenCalled();
});

test('a lack of USDC is named before the wallet is asked', async () => {
  const { node, payer, treasury, signAndSend, payWith } = await setUp();
  await payer.transfer(treasury.address, 95n * ONE);
  expect(await payWith(null)).toEqual(unsent(/You need 10 USDC but may have less available/));
  Object.assign(payer, { address: new TestWallet(node.url, node.usdcMint).address });
  expect(await payWith(null)).toEqual(unsent(/USDC token account not found\. Please ensure/));
  expect(signAndSend).not.toHaveBeenCalled();
});

test("each of Phantom's clear refusals ends a payment at once, with its cause", async () => {
  const { signAndSend, payWith } = await setUp();
  for (const [code, cause] of [
    [4001, /^Transaction was canceled by user\.$/],
    [4100, /Wallet not connected/],
    [-32000, /^USDC transfer failed: Phantom could not read the request\.$/],
    [-32002, /Another request is open in Phantom/],
    [-32003, /Check which network it is set to/],
    [-32601, /This version of Phantom cannot do that/],
  ] as const) {
    signAndSend.mockRejectedValueOnce({ code });
    expect(await payWith(BET)).toEqual(unsent(cause));
  }
});

test('any other failure of the simulation is passed on', async () => {
  const { faults, signAndSend, payWith } = await setUp();
  faults.set('simulateTransaction', () => ({ result: { value: { err: 'ClusterMaintenance' } } }));
  expect(await payWith(null)).toEqual(unsent(/would fail on Solana .*ClusterMaintenance/));
  expect(signAndSend).not.toHaveBeenCalled();
});

eachKind('%s approved too late says so, however it is reported', async ([, bet]) => {
  const { payer, sign, signAndSend, payWith, expire } = await setUp();
  for (const code of [-32003, -32603]) {
    signAndSend.mockImplementationOnce(() => {
      expire();
      return Promise.reject(Object.assign(new Error('Unexpected error'), { code }));
    });
    expect(await payWith(bet)).toEqual({ is: 'expired' });
  }
  const signSlowly: Wallet['sign'] = (transaction) => sign(transaction).finally(expire);
  expect(await payWith(bet, { sign: signSlowly })).toEqual({ is: 'expired' });

  expect(await payWith(bet)).toMatchObject({ is: bet ? 'placed' : 'cash' });
  expect(await payer.usdc()).toBe(90n * ONE);
});

test('a slow "no" is still a cancellation', async () => {
  const { signAndSend, payWith, expire } = await setUp();
  signAndSend.mockImplementationOnce(() => {
    expire();
    return Promise.reject(Object.assign(new Error('User rejected'), { code: 4001 }));
  });
  expect(await payWith(null)).toEqual(unsent(/canceled by user/));
});

eachKind(
  '%s that the node denies stays pending, though the wallet is refilled',
  async ([, bet]) => {
    const { node, payer, server, payWith, landUnseen } = await setUp();
    landUnseen(() => node.fund(payer.address, AMOUNT));
    const paying = payWith(bet);
    await Promise.race([paying, vi.waitUntil(() => server.claims > 5, { timeout: 20_000 })]);
    server.isBlind = false;
    expect(await paying).toMatchObject({ is: bet ? 'placed' : 'cash' });
  },
);

test.for([0, 1_000])(
  'after ten minutes of denial the outcome is unknown, with reserves %i slots old',
  async (reservesLag) => {
    const { server, payWith, landUnseen } = await setUp();
    server.reservesLag = reservesLag;
    const later = Date.now() + 11 * 60_000;
    landUnseen(() => vi.spyOn(Date, 'now').mockReturnValue(later));
    expect(await payWith(null)).toEqual({ is: 'unknown' });
  },
);

test.for([
  {
    code: -32002,
    message: 'Transaction simulation failed: This transaction has already been processed',
  },
  { code: -32603, message: 'Internal error' },
])('a node that sends a transfer and answers "$message" has not refused it', async (error) => {
  const { faults, sign, payWith } = await setUp();
  faults.set('sendTransaction', (request, truth) => truth(request).then(() => ({ error })));
  expect(await payWith(null, { sign })).toEqual({ is: 'cash', amount: '10' });
});
