// A trader's whole way through the built command, with its own database, behind a faulty node.
import { beforeAll, expect, test } from 'vitest';
import { fromDecimal, toDecimal } from './shared/money.ts';
import { NodeFaults, unreachable } from './testing/node-faults.ts';
import { buildServer, mongodForTests, runHunch, serveHunch } from './testing/process.ts';
import { scratchFolder } from './testing/scratch.ts';
import { keyFile, serveRpc, startNode } from './testing/solana-node.ts';
import { PASSWORD, Trader, usd } from './testing/trader.ts';

const PATIENCE = { timeout: 90_000, interval: 250 };

beforeAll(buildServer);

test(
  'signing up, paying, trading, winning and withdrawing move each sum once',
  { timeout: 300_000 },
  async () => {
    const node = await startNode({ posingAs: 'devnet' });
    const faults = new NodeFaults();
    const treasury = await node.wallet(0n);
    const [houseWallet, wallet] = [await node.wallet(usd(1_000)), await node.wallet(usd(200))];
    const env = {
      HUNCH_DATA_DIR: await scratchFolder(),
      HUNCH_MONGOD: await mongodForTests(),
      HUNCH_NEW_WALLET_WAIT_SECONDS: '0',
      HUNCH_RULING_SECONDS: '0',
      HUNCH_TREASURY_KEY_FILE: await keyFile(treasury.keypair),
      HUNCH_SESSION_SECRET: 'a secret for tests, long enough to be accepted',
      SOLANA_CLUSTER: 'devnet',
      SOLANA_RPC_URL: await serveRpc(faults.wrapTransport(node.transport)),
    };
    const hunch = await serveHunch(env);
    const slot = async () => (await node.rpc.finalizedBlock()).absoluteSlot;

    const [operator, ann] = [await Trader.signUp(hunch), await Trader.signUp(hunch)];
    expect((await runHunch(['operator', 'add', operator.user.email], env)).code).toBe(0);
    await operator.call('POST /api/deposits', {
      txSignature: await operator.pay(houseWallet, usd(1_000)),
    });
    const market = await operator.createMarket();

    // One deposit falls into a hole, and the watcher goes past it to the next.
    const holeStart = (await slot()) + 1;
    faults.hole(holeStart);
    await ann.pay(wallet, usd(100));
    const holeEnd = await slot();
    faults.hole(holeStart, holeEnd);
    await ann.pay(wallet, usd(20));
    await expect.poll(() => ann.cash(), PATIENCE).toBe(usd(20));

    // A bet's transfer is unknown to the node at first.
    faults.hole(holeStart);
    const txSignature = await ann.pay(wallet, usd(30));
    const bet = { marketId: market.id, outcome: 'YES', amount: 30, txSignature };
    expect(await ann.call('POST /api/bets/usdc', bet)).toEqual({ status: 'pending' });
    faults.hole(holeStart, holeEnd);
    await ann.call('POST /api/bets/usdc', bet);
    const { filledShares } = await ann.call('GET /api/orders/:id', { id: txSignature });
    const winnings = fromDecimal(filledShares);
    const ruling = { marketId: market.id, outcome: 'YES', evidence: 'As the source reports.' };
    await operator.call('POST /api/markets/:marketId/resolution', ruling);
    await expect.poll(() => ann.cash(), PATIENCE).toBe(usd(20) + winnings);

    // The payout lands in a hole while status calls fail. Then it expires, and they answer null.
    await ann.prove(wallet);
    faults.hole(holeStart);
    faults.set('getSignatureStatuses', unreachable);
    const withdrawal = { walletAddress: wallet.address, password: PASSWORD };
    await ann.call('POST /api/withdrawals', { ...withdrawal, id: 'first', amount: 40 });
    await expect.poll(() => wallet.usdc(), PATIENCE).toBe(usd(90));
    node.controls.advance(151);
    faults.hole(holeStart);
    await faults.after(3, 'getEpochInfo');
    expect(await wallet.usdc()).toBe(usd(90));

    faults.heal();
    const rest = usd(80) + winnings;
    await expect.poll(() => ann.cash(), PATIENCE).toBe(rest);
    await ann.call('POST /api/withdrawals', { ...withdrawal, id: 'rest', amount: toDecimal(rest) });
    await expect
      .poll(() => ann.call('GET /api/withdrawals', {}), PATIENCE)
      .toMatchObject([{ status: 'completed' }, { status: 'completed' }]);

    expect([await ann.cash(), await wallet.usdc()]).toEqual([0n, usd(170) + winnings]);
    const { onChain, owed } = await ann.call('GET /api/reserves');
    expect(onChain).toBe(owed);
    expect(await ann.call('GET /api/site')).toMatchObject({ freeze: null });
    expect(await runHunch(['audit'], env)).toMatchObject({ code: 0 });
  },
);
