import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Keypair } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { byHand } from '../../../testing/custody.ts';
import { ownHunch, usd } from '../../../testing/hunch.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { TestWallet } from '../../../testing/wallet.ts';
import { withdrawer } from '../../../testing/withdrawer.ts';
import { readFreeze } from '../../controls/index.ts';
import { rotateTreasury } from '../rotation.ts';

test('a credit at an old address is withdrawn once swept, and never if a thief takes it back', async () => {
  const hunch = await ownHunch();
  await hunch.signUp({ cash: usd(500) });
  const { ann, wallet, withdraw } = await withdrawer(hunch, 0n);
  const { treasury: leaked, usdcMint } = hunch.deps.chain;
  const [key, file] = [Keypair.generate(), join(await scratchFolder(), 'new.json')];
  await writeFile(file, JSON.stringify([...key.secretKey]), { mode: 0o600 });
  await hunch.running!.stopJobs();
  await rotateTreasury(hunch.deps, key);
  await hunch.stop();
  await hunch.start({ HUNCH_TREASURY_KEY_FILE: file });
  const { run, settle } = await byHand(hunch);
  await settle({ rounds: 3 });

  const sender = await hunch.wallet();
  const old = new TestWallet(`${hunch.url}/api/solana/rpc`, usdcMint, leaked);
  async function payOldTreasury() {
    const memo = `hunch:${ann.user.depositReference}`;
    const txSignature = await sender.transfer(old.address, usd(10), { memo });
    await ann.call('POST /api/deposits', { txSignature });
  }

  await payOldTreasury();
  await withdraw();
  await run('pay-withdrawals');
  expect(await wallet.usdc()).toBe(usd(1));
  await settle({ rounds: 3 });
  expect(await wallet.usdc()).toBe(usd(11));

  await payOldTreasury();
  await sender.send([old.transferInstruction(sender.address, usd(10))], { cosigners: [leaked] });
  await withdraw({ id: 'second' });
  await run('pay-withdrawals');
  await settle({ mayBeShort: true, rounds: 3 });
  expect(await readFreeze(hunch.deps.db)).toMatchObject({ cause: 'shortfall' });
  expect(await wallet.usdc()).toBe(usd(11));
});
