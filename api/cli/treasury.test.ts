import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { makeOperator } from '../features/identity/index.ts';
import { rotateTreasury } from '../features/treasury/index.ts';
import { Authenticator } from '../testing/authenticator.ts';
import { addressOf, payAll, usdcAt } from '../testing/custody.ts';
import { ownHunch, usd, type TestHunch } from '../testing/hunch.ts';
import { buildServer, runHunch } from '../testing/process.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { withdrawer } from '../testing/withdrawer.ts';

beforeAll(buildServer);

const SOON = { timeout: 30_000 };

function envOf({ deps: { settings } }: TestHunch) {
  return { MONGODB_URI: settings.mongoUri!, HUNCH_DATA_DIR: settings.dataDir };
}
const beside = (hunch: TestHunch) => ({
  ...envOf(hunch),
  SOLANA_RPC_URL: `${hunch.url}/api/solana/rpc`,
});

test('after a move to a new key, old addresses still work and secrets still open', async () => {
  const hunch = await ownHunch();
  const { ann, wallet, withdraw, ended } = await withdrawer(hunch, usd(300));
  const [oldTreasury, oldAddress] = [hunch.deps.chain.depositAddress, await addressOf(ann)];
  const sender = await hunch.wallet();
  await withdraw();
  await ended();
  const app = await Authenticator.of(hunch, ann);
  const file = join(await scratchFolder(), 'new.json');
  const rotate = (env: Record<string, string>) => runHunch(['treasury', 'rotate', file], env);

  await expect(rotateTreasury(hunch.deps, hunch.deps.chain.treasury)).rejects.toThrow('already');
  await expect(rotateTreasury(hunch.deps, wallet.keypair)).rejects.toThrow('held USDC before');
  expect((await rotate(beside(hunch))).stderr).toContain('Stop every server first');
  await hunch.stop();
  expect(await rotate(envOf(hunch))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`the 290 USDC at ${oldTreasury}`),
  });
  await expect(hunch.start()).rejects.toThrow('Check HUNCH_TREASURY_KEY_FILE');
  await hunch.start({ HUNCH_TREASURY_KEY_FILE: file });

  const { depositAddress } = hunch.deps.chain;
  expect([depositAddress, await addressOf(ann)]).not.toContain(oldTreasury);
  expect(await addressOf(ann)).not.toBe(oldAddress);
  await withdraw({ id: 'second', amount: '200', code: app.next() });
  await expect.poll(() => wallet.usdc(), SOON).toBe(usd(211));

  await payAll(sender, { [oldAddress]: usd(100) });
  await sender.transfer(oldTreasury, usd(150), { memo: `hunch:${ann.user.depositReference}` });
  await expect.poll(() => ann.cash(), SOON).toBe(usd(340));
  await expect.poll(() => usdcAt(hunch, depositAddress), SOON).toBe(usd(340));
  expect(await hunch.audit()).toEqual([]);
}, 180_000);

test('the only operator approves their own withdrawal from the command line', async () => {
  const hunch = await ownHunch({ env: { HUNCH_WITHDRAWAL_REVIEW_ABOVE: '5' } });
  const [host, trader] = [await withdrawer(hunch), await withdrawer(hunch)];
  await makeOperator(hunch.deps.db, host.ann.user.email);
  await Promise.all([host.withdraw(), trader.withdraw()]);
  const approve = (...id: string[]) => runHunch(['withdrawal', 'approve', ...id], beside(hunch));

  const { stdout: list } = await approve();
  const [, id] = new RegExp(`^10 USDC to ${host.wallet.address}: .* (\\w+)\n$`).exec(list)!;
  expect((await approve(id!)).stdout).toContain('Approved');
  await expect.poll(() => host.wallet.usdc(), SOON).toBe(usd(11));
  expect(await host.ann.call('GET /api/operator/actions')).toMatchObject([
    { action: 'approve_withdrawal', reason: expect.stringContaining('command line') },
  ]);

  await makeOperator(hunch.deps.db, trader.ann.user.email);
  expect((await approve()).stderr).toContain('more than one operator');
}, 120_000);
