import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Keypair } from '@solana/web3.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { StartupError } from '../../platform/startup-error.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { startNode } from '../../testing/solana-node.ts';
import { signatureOf } from '../../testing/wallet.ts';
import { readUsdc } from '../tokens.ts';
import { Journal } from './journal.ts';

const journalOf = (folder: string) => join(folder, 'transactions.jsonl');

test('whatever was acknowledged survives kill -9, and the height does not go back', async () => {
  const folder = await scratchFolder();
  const address = Keypair.generate().publicKey.toBase58();
  const script = `
    import { openLocalNode } from ${JSON.stringify(new URL('node.ts', import.meta.url).href)};
    const node = openLocalNode({ folder: process.argv[1], log: console });
    for (;;) {
      node.controls.advance(7);
      const paid = await node.transport({ method: 'fundWallet', params: [process.argv[2], '1'] });
      const block = await node.transport({ method: 'getEpochInfo', params: [] });
      console.log(JSON.stringify({ signature: paid.result, ...block.result }));
    }`;
  const flags = ['--import', 'tsx', '--input-type=module', '--eval', script];
  const child = spawn(process.execPath, [...flags, folder, address], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');

  const told: { signature: string; absoluteSlot: number; blockHeight: number }[] = [];
  for await (const line of createInterface(child.stdout)) {
    if (told.push(JSON.parse(line) as (typeof told)[number]) === 10) child.kill('SIGKILL');
  }
  await exited;

  const node = await startNode({ folder });
  const { statuses } = await node.rpc.statuses(told.map(({ signature }) => signature));
  const now = await node.rpc.finalizedBlock();
  const landed = await node.rpc.signaturesFor(address, { limit: 1_000 });
  expect(told.length).toBeGreaterThanOrEqual(10);
  expect(statuses).not.toContain(null);
  expect((await readUsdc(node, address)).amount).toBe(BigInt(landed.length));
  expect(now.blockHeight).toBeGreaterThanOrEqual(told.at(-1)!.blockHeight);
  expect(now.absoluteSlot).toBeGreaterThanOrEqual(told.at(-1)!.absoluteSlot);
});

test('after a restart, what ran stays run and what was signed can still be sent', async () => {
  const first = await startNode();
  const [ann, bob] = [await first.wallet(9n), await first.wallet(0n)];
  const [ran, waiting] = [
    await ann.signTransfer(bob.address, 1n),
    await ann.signTransfer(bob.address, 2n),
  ];
  await ann.submit(ran);
  first.close();

  const node = await startNode({ folder: first.folder });
  for (const signed of [ran, waiting]) {
    await node.rpc.sendTransaction(Buffer.from(signed.serialize()).toString('base64'));
  }
  expect((await readUsdc(node, bob.address)).amount).toBe(3n);
  expect(await node.rpc.transaction(signatureOf(ran))).toMatchObject({ failed: false });
});

test.each([
  ['cut short', '{"signature":"5x'],
  ['full of zeros', `{"signature"${'\0'.repeat(50)}\n`],
])('a last write that is %s is dropped, and the chain goes on', async (_, torn) => {
  const first = await startNode();
  const { folder } = first;
  const ann = await first.wallet(5n);
  first.close();
  await fs.appendFile(journalOf(folder), torn);

  const second = await startNode({ folder });
  const bob = await second.wallet(6n);
  second.close();
  await fs.rm(join(folder, 'checkpoint.json'));

  const third = await startNode({ folder });
  expect((await readUsdc(third, ann.address)).amount).toBe(5n);
  expect((await readUsdc(third, bob.address)).amount).toBe(6n);
});

test('a start reads no transaction that the checkpoint covers, and without one refuses damage', async () => {
  const first = await startNode();
  const { folder } = first;
  const ann = await first.wallet(5n);
  await first.wallet(6n);
  first.close();
  await fs.writeFile(journalOf(folder), '#', { flag: 'r+' });

  const second = await startNode({ folder });
  expect((await readUsdc(second, ann.address)).amount).toBe(5n);
  second.close();
  await fs.writeFile(join(folder, 'checkpoint.json'), '{');
  await expect(startNode({ folder })).rejects.toThrow(
    new StartupError(`${journalOf(folder)} is damaged at byte 0`),
  );
});

test('a transaction that cannot be written is not acknowledged and moves nothing', async () => {
  const node = await startNode();
  const [ann, bob] = [await node.wallet(9n), await node.wallet(0n)];
  const signed = await ann.signTransfer(bob.address, 4n);
  const append = vi.spyOn(Journal.prototype, 'append').mockImplementationOnce(() => {
    throw new Error('ENOSPC');
  });
  onTestFinished(() => append.mockRestore());

  await expect(ann.submit(signed)).rejects.toThrow('Internal error');
  expect([await ann.usdc(), await bob.usdc()]).toEqual([9n, 0n]);
  await ann.submit(signed);
  expect([await ann.usdc(), await bob.usdc()]).toEqual([5n, 4n]);
});
