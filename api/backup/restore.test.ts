import type { Connection } from 'mongoose';
import { expect, test } from 'vitest';
import { readFreeze } from '../features/controls/index.ts';
import { unmarkRestore } from '../platform/db/restore-mark.ts';
import { backUp, reappoint, signIn } from '../testing/backups.ts';
import { ownHunch, refusal, usd } from '../testing/hunch.ts';
import { NodeFaults, unreachable } from '../testing/node-faults.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';
import { keyFile, startNode } from '../testing/solana-node.ts';
import { withdrawer } from '../testing/withdrawer.ts';
import { LEFT_OUT } from './changed-rows.ts';
import { restoreBackup } from './restore.ts';

const QUIET = { HUNCH_LOG_LEVEL: 'silent' };

const namesIn = async (db: Connection) => (await db.listCollections()).map(({ name }) => name);

test('a backup taken during trading comes back whole in a new folder, even after a restore was cut short', async () => {
  const hunch = await ownHunch();
  const { db: original } = hunch.deps;
  const market = await hunch.openMarket();
  const { ann, withdraw } = await withdrawer(hunch, usd(5000));
  const oddity = { _id: 'row', big: 2n ** 60n, at: new Date(5), bytes: Buffer.from([0, 255]) };
  const odd = (db: Connection) => db.collection<typeof oddity>('demo');
  await odd(original).insertOne(oddity);
  await odd(original).createIndex({ big: 1 }, { unique: true }, {});

  const state = { copying: true };
  async function keepUp(work: (count: number) => Promise<unknown>) {
    for (let count = 0; state.copying; count += 1) await work(count);
  }
  const [backup] = await Promise.all([
    withdraw().then(() => backUp(hunch).finally(() => (state.copying = false))),
    keepUp(() => ann.buy(market, { amount: 1 })),
    keepUp(() => ann.deposit(usd(1))),
    keepUp((count) => withdraw({ id: `more-${count}`, amount: '1' })),
  ]);
  await expect(restoreBackup(original, backup)).rejects.toThrow('is not empty');

  const [{ db, uri }, chainFolder] = await Promise.all([scratchDatabase(), scratchFolder()]);
  const env = { MONGODB_URI: uri, HUNCH_DATA_DIR: chainFolder };
  const cut = { chainFolder, signal: AbortSignal.abort() };
  await expect(restoreBackup(db, backup, cut)).rejects.toThrow('aborted');
  await expect(ownHunch({ env })).rejects.toThrow('has not finished');
  await restoreBackup(db, backup, { chainFolder });

  expect((await namesIn(db)).sort()).toEqual((await namesIn(original)).sort());
  expect(await namesIn(db)).toEqual(expect.arrayContaining(LEFT_OUT));
  expect(await odd(db).findOne()).toEqual(await odd(original).findOne());
  expect(await odd(db).indexes()).toEqual(await odd(original).indexes());
  const restored = await ownHunch({ env });
  expect(await restored.audit()).toEqual([]);
  expect(await refusal(ann.via(restored).funds())).toMatchObject({ status: 401 });
  const again = await signIn(restored, ann);
  const boss = await reappoint(restored, await hunch.operator());
  await boss.call('POST /api/operator/review/resume', { marketIds: [market.id], reason: 'Seen.' });
  expect(await again.buy(market, { amount: 1 })).toMatchObject({ status: 'filled' });
});

test('a backup refuses a table that Hunch does not know', async () => {
  const hunch = await ownHunch();
  await hunch.deps.db.createCollection('side_bets');
  await expect(backUp(hunch)).rejects.toThrow('does not know: side_bets');
});

test('an older copy finds the deposits and payouts since, pays none twice, and is settled', async () => {
  const faults = new NodeFaults();
  const old = await ownHunch({ env: QUIET, wrapTransport: faults.wrapTransport });
  const [operator, market] = [await old.operator(), await old.openMarket()];
  const { ann, wallet, withdraw, ended } = await withdrawer(old);
  faults.set('getLatestBlockhash', unreachable);
  await withdraw();
  const backup = await backUp(old);
  faults.heal();
  old.deps.wake('pay-withdrawals');

  const paid = await ended();
  await ann.deposit(usd(7));
  await withdraw({ id: 'unknown', amount: '20' });
  const newcomer = await withdrawer(old, usd(30));
  await newcomer.withdraw();
  await Promise.all([ended('unknown'), newcomer.ended()]);
  await old.stop();

  const { db, uri } = await scratchDatabase();
  const { dataDir } = old.deps.settings;
  await restoreBackup(db, backup, { chainFolder: dataDir });
  const hunch = await ownHunch({ env: { ...QUIET, MONGODB_URI: uri, HUNCH_DATA_DIR: dataDir } });
  const [boss, trader] = [await reappoint(hunch, operator), await signIn(hunch, ann)];
  expect(await trader.cash()).toBe(usd(47));
  expect(await trader.call('GET /api/withdrawals/:id', { id: 'first' })).toEqual(paid);
  expect(await withdraw({ id: 'unknown', amount: '20' }, trader)).toMatchObject({
    status: 'completed',
  });
  expect((await refusal(withdraw({ id: 'new' }, trader))).code).toBe('withdrawals_halted');
  expect((await refusal(trader.buy(market, { amount: 1 }))).code).toBe('trading_halted');
  expect(await hunch.audit()).toEqual([expect.stringContaining('fall short')]);

  const listed = (settled: boolean) => boss.call('GET /api/operator/strays', { settled });
  expect(await listed(true)).toMatchObject([{ txSignature: paid.txSignature, amount: '10' }]);
  const [newcomers, anns] = (await listed(false)).sort((a, b) => +a.amount - +b.amount);
  expect(anns).toMatchObject({ unsettled: '20', account: { id: ann.user.id } });
  expect(newcomers).toMatchObject({ account: null, recipient: newcomer.wallet.address });

  const reason = 'Paid after the backup.';
  const settle = ({ txSignature }: { txSignature: string }, payer: object) =>
    boss.call('POST /api/operator/strays/:txSignature/settle', { txSignature, reason, ...payer });
  const [held] = await boss.call('GET /api/operator/suspense', {});
  await settle(anns!, { accountId: ann.user.id });
  await settle(newcomers!, { depositSignature: held!.txSignature });
  await boss.call('POST /api/operator/freeze/lift', { reason });

  const returned = await hunch.signUp();
  const assignment = { txSignature: held!.txSignature, accountId: returned.user.id, reason };
  await boss.call('POST /api/operator/suspense/:txSignature/assign', assignment);
  expect([await trader.cash(), await returned.cash()]).toEqual([usd(27), usd(20)]);
  const balance = { walletAddress: wallet.address };
  expect(await trader.call('GET /api/solana/usdc-balance/:walletAddress', balance)).toEqual({
    balance: '31',
  });
  const { onChain, owed } = await trader.call('GET /api/reserves');
  expect(onChain).toBe(owed);
  expect(await hunch.audit()).toEqual([]);
  await hunch.stop();

  // The same copy, put back by some other tool, which leaves no mark.
  const other = await scratchDatabase();
  await restoreBackup(other.db, backup);
  await unmarkRestore(other.db);
  const env = { ...QUIET, MONGODB_URI: other.uri, HUNCH_DATA_DIR: dataDir };
  const unmarked = await signIn(await ownHunch({ env }), ann);
  expect(await unmarked.call('GET /api/withdrawals/:id', { id: 'first' })).toEqual(paid);
  expect(await readFreeze(other.db)).toMatchObject({ cause: 'shortfall' });
});

test('on a real cluster, a copy holds no key, and waits out the payouts that may be on their way', async () => {
  const node = await startNode({ posingAs: 'devnet' });
  const { keypair } = await node.wallet(usd(1));
  const env = {
    SOLANA_CLUSTER: 'devnet',
    SOLANA_RPC_URL: node.url,
    HUNCH_TREASURY_KEY_FILE: await keyFile(keypair),
  };
  const old = await ownHunch({ env });
  const backup = await backUp(old);
  await old.stop();
  expect(backup.withPracticeChain).toBe(false);

  const { db, uri } = await scratchDatabase();
  await restoreBackup(db, backup);
  const faults = new NodeFaults();
  const looked = faults.after(2, 'getEpochInfo');
  const hunch = await ownHunch({
    env: { ...env, MONGODB_URI: uri },
    wrapTransport: faults.wrapTransport,
  });
  const site = () => hunch.visitor.call('GET /api/site');
  hunch.deps.wake('tend-freeze');
  await looked;
  expect(await site()).toMatchObject({ tradingHalted: true, freeze: 'restore' });

  node.controls.advance(300);
  hunch.deps.wake('tend-freeze');
  await expect.poll(site).toMatchObject({ tradingHalted: false, freeze: null });
  expect(await hunch.audit()).toEqual([]);
});
