import { Keypair } from '@solana/web3.js';
import { describe, expect, test } from 'vitest';
import { NETWORKS } from '../../solana/networks.ts';
import { ownHunch, PASSWORD, refusal, usd, useHunch } from '../../testing/hunch.ts';
import { NodeFaults, unreachable } from '../../testing/node-faults.ts';
import { keyFile, startNode } from '../../testing/solana-node.ts';
import { TestWallet } from '../../testing/wallet.ts';

const BALANCE = 'GET /api/solana/usdc-balance/:walletAddress';
const newAddress = () => Keypair.generate().publicKey.toBase58();

describe('on localnet', () => {
  const faults = new NodeFaults();
  const hunch = useHunch({ wrapTransport: faults.wrapTransport });
  const { call } = hunch.visitor;

  test('the config names the wallet, not its token account', async () => {
    const { usdcMint, treasury } = hunch.deps.chain;
    expect(await call('GET /api/solana/config')).toEqual({
      cluster: 'localnet',
      usdcMint,
      platformDepositAddresses: { localnet: treasury.publicKey.toBase58() },
    });
  });

  test('the faucet gives $1,000 or what is asked, each time, and the balance follows', async () => {
    const walletAddress = newAddress();
    expect(await call(BALANCE, { walletAddress })).toEqual({ balance: '0' });

    const fund = (amount?: string) => call('POST /api/practice/faucet', { walletAddress, amount });
    await Promise.all([fund(), fund()]);
    expect(await fund('.5')).toMatchObject({ amount: '0.5', balance: '2000.5' });
    expect(await refusal(fund('1000000.01'))).toMatchObject({ status: 400 });
    expect(await call(BALANCE, { walletAddress, cluster: 'localnet' })).toEqual({
      balance: '2000.5',
    });
  });

  test('the faucet refuses an address that cannot be paid, and the relay gives no more than it', async () => {
    const program = { walletAddress: '1'.repeat(32) };
    expect(await refusal(call('POST /api/practice/faucet', program))).toMatchObject({
      status: 400,
    });
    const params = [newAddress(), String(usd(1_000_001))];
    expect(await call('POST /api/solana/rpc', { id: 'a', method: 'fundWallet', params })).toEqual({
      jsonrpc: '2.0',
      id: 'a',
      error: { code: -32602, message: expect.stringContaining('at most 1,000,000') },
    });
  });

  test('a balance that cannot be read is an error, never zero', async () => {
    const walletAddress = newAddress();
    const elsewhere = call(BALANCE, { walletAddress, cluster: 'devnet' });
    expect(await refusal(elsewhere)).toMatchObject({ status: 400, code: 'wrong_cluster' });
    faults.set('getAccountInfo', unreachable);
    expect(await refusal(call(BALANCE, { walletAddress }))).toMatchObject({ status: 503 });
  });

  test("the faucet, a deposit and the audit work in an instance behind another's relay", async () => {
    const sibling = await hunch.sibling();
    const ann = await sibling.signUp({ cash: usd(5) });
    expect(await ann.via(hunch).cash()).toBe(usd(5));
    expect(await sibling.audit()).toEqual([]);
  });
});

test.each(['devnet', 'mainnet-beta'] as const)(
  'on %s money goes in, is bet and comes out by settings alone, with no faucet',
  async (cluster) => {
    const node = await startNode({ posingAs: cluster });
    const treasury = await node.wallet(0n);
    const hunch = await ownHunch({
      env: {
        SOLANA_CLUSTER: cluster,
        SOLANA_RPC_URL: node.url,
        HUNCH_TREASURY_KEY_FILE: await keyFile(treasury.keypair),
      },
    });
    const { usdcMint } = NETWORKS[cluster];
    const ann = await hunch.signUp();
    const { keypair, address: walletAddress } = await node.wallet(usd(100));
    const wallet = new TestWallet(`${hunch.url}/api/solana/rpc`, usdcMint, keypair);

    expect(await ann.call('GET /api/solana/config')).toEqual({
      cluster,
      usdcMint,
      platformDepositAddresses: { [cluster]: treasury.address },
    });
    expect((await ann.post('/api/practice/faucet', { walletAddress })).status).toBe(404);
    for (const method of ['fundWallet', 'requestAirdrop', 'getSignaturesForAddress']) {
      const relayed = await ann.call('POST /api/solana/rpc', {
        method,
        params: [walletAddress, '1'],
      });
      expect(relayed).toMatchObject({ error: { code: -32601 } });
    }

    // Before the first deposit, or withdrawals to it would wait for a day.
    await ann.prove(wallet);
    await ann.pay(wallet, usd(50));
    await expect.poll(() => ann.cash()).toBe(usd(50));
    const { id: marketId } = await ann.createMarket({ liquidity: 20 });
    const txSignature = await ann.pay(wallet, usd(2));
    const bet = { marketId, outcome: 'yes', amount: 2, txSignature, cluster };
    expect(await ann.call('POST /api/bets/usdc', bet)).toMatchObject({ amount: '2' });

    await ann.call('POST /api/withdrawals', {
      id: 'w',
      walletAddress,
      amount: 30,
      password: PASSWORD,
    });
    await expect.poll(() => wallet.usdc()).toBe(usd(78));
    expect(await ann.call('GET /api/reserves')).toMatchObject({ onChain: '22', owed: '22' });
    expect(await hunch.audit()).toEqual([]);
  },
);
