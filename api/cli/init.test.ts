import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Agent } from '../testing/agent.ts';
import { buildServer, CLI, QUIET, TestProcess } from '../testing/process.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';
import { startNode } from '../testing/solana-node.ts';

beforeAll(buildServer);

test('init, doctor and start take a host from an empty folder to devnet', async () => {
  const [home, node, { uri }] = await Promise.all([
    scratchFolder(),
    startNode({ posingAs: 'devnet' }),
    scratchDatabase(),
  ]);
  const hunch = (args: string[], env = {}) =>
    new TestProcess(process.execPath, [CLI, ...args], { ...QUIET, ...env }, home);
  const inFolder = (name: string) => join(home, 'hunch-devnet', name);

  // On a real cluster every other command refuses to run without the secrets.
  const init = hunch(['init'], { SOLANA_CLUSTER: 'devnet' });
  expect(await init.ended).toBe(0);
  const [, address = ''] = await init.printed(/deposit address is (\w+)/);
  const key = await readFile(inFolder('secrets/treasury.json'), 'utf8');
  for (const name of ['', ...(await readdir(inFolder(''), { recursive: true }))]) {
    expect((await stat(inFolder(name))).mode & 0o077, name).toBe(0);
  }

  const again = hunch(['init', 'devnet']);
  expect(await again.ended).toBe(1);
  expect(again.stderr).toContain('Nothing was changed');
  expect(await readFile(inFolder('secrets/treasury.json'), 'utf8')).toBe(key);
  expect(await readdir(home)).toEqual(['hunch-devnet']);

  await writeFile(inFolder('secrets/rpc-url'), `${node.url}\n`);
  const settings = ['--settings', 'hunch-devnet/settings.env'];
  const doctor = hunch(['doctor', ...settings], { MONGODB_URI: uri });
  expect(await doctor.ended).toBe(1);
  expect(doctor.stdout.match(/^FAIL.*/gm)).toEqual([expect.stringContaining(address)]);

  await node.fund(address, 0n);
  const server = hunch(['start', ...settings], { MONGODB_URI: uri });
  const [, url = ''] = await server.printed(/running at (\S+)\n/);
  expect(await new Agent({ url }).call('GET /api/solana/config')).toMatchObject({
    platformDepositAddresses: { devnet: address },
  });
});
