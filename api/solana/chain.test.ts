import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Keypair, SystemProgram } from '@solana/web3.js';
import { expect, onTestFinished, test } from 'vitest';
import { StartupError } from '../platform/startup-error.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { keyFile, serveHttp, serveRpc, silentLog, startNode } from '../testing/solana-node.ts';
import { openChain, readUsdc, relay, type ChainOptions } from './index.ts';
import { NETWORKS } from './networks.ts';

async function open(options: Partial<ChainOptions>) {
  const chain = await openChain({
    cluster: 'localnet',
    rpcUrl: undefined,
    treasuryKeyFile: undefined,
    dataDir: await scratchFolder(),
    log: silentLog,
    ...options,
  });
  onTestFinished(chain.close);
  return chain;
}

async function refusal(options: Partial<ChainOptions>) {
  const error = await open(options).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(StartupError);
  return (error as StartupError).message;
}

test('a data folder keeps its own chain, mint and private treasury key', async () => {
  const dataDir = await scratchFolder();
  const first = await open({ dataDir });
  await first.practice!.deposit(5n, 'kept');
  await first.close();
  const [again, other] = [await open({ dataDir }), await open({})];

  for (const fact of ['genesisHash', 'usdcMint', 'depositAddress'] as const) {
    expect(again[fact]).toBe(first[fact]);
    expect(other[fact]).not.toBe(first[fact]);
  }
  expect(await readUsdc(again, again.depositAddress)).toMatchObject({ amount: 5n });
  const file = join(dataDir, 'treasury.json');
  expect(JSON.parse(await readFile(file, 'utf8'))).toEqual([...first.treasury.secretKey]);
  expect((await stat(file)).mode & 0o777).toBe(0o600);
});

test("a second process uses the first one's chain and faucet through its relay", async () => {
  const dataDir = await scratchFolder();
  const owner = await open({ dataDir });
  const guest = await open({ dataDir, rpcUrl: await serveRpc((call) => relay(owner, call)) });
  const wallet = Keypair.generate().publicKey.toBase58();

  await guest.practice!.fund(wallet, 7n);

  expect(guest).toMatchObject({ usdcMint: owner.usdcMint, depositAddress: owner.depositAddress });
  expect(await readUsdc(owner, wallet)).toMatchObject({ amount: 7n });
});

test.each(['devnet', 'mainnet-beta'] as const)(
  'on %s the deposit token account is opened once the treasury has SOL for it',
  async (cluster) => {
    const node = await startNode({ posingAs: cluster });
    const treasury = Keypair.generate();
    const options = { cluster, rpcUrl: node.url, treasuryKeyFile: await keyFile(treasury) };
    expect(await refusal(options)).toMatch(
      new RegExp(`${treasury.publicKey.toBase58()} .* send it at least 0.00\\d+ SOL`),
    );

    const donor = await node.wallet(0n);
    const gift = { fromPubkey: donor.keypair.publicKey, toPubkey: treasury.publicKey };
    await donor.send([SystemProgram.transfer({ ...gift, lamports: 10_000_000 })]);
    const chain = await open(options);

    expect(chain).toMatchObject({ usdcMint: NETWORKS[cluster].usdcMint, practice: null });
    expect((await node.rpc.account(chain.depositTokenAccount)).account).not.toBeNull();
  },
);

test.each([
  ['mainnet-beta', 'devnet', /is mainnet-beta, but .* serves devnet/],
  ['localnet', 'mainnet-beta', /is localnet, but .* serves mainnet-beta/],
  ['devnet', undefined, /is devnet, but .* serves another chain/],
] as const)('%s refuses a node of %s', async (cluster, posingAs, message) => {
  const { url: rpcUrl } = await startNode({ posingAs });
  expect(await refusal({ cluster, rpcUrl, treasuryKeyFile: await keyFile() })).toMatch(message);
});

test('a node that is down is reported without its URL', async () => {
  const url = await serveHttp((_, response) => response.writeHead(503).end());
  const message = await refusal({ rpcUrl: `${url}/secret-api-key` });
  expect(message).toMatch(/cannot be reached.*SOLANA_RPC_URL/);
  expect(message).not.toMatch(/secret|127/);
});

test('a missing or wrong key file is reported without quoting a key', async () => {
  const { url: rpcUrl } = await startNode({ posingAs: 'devnet' });
  expect(await refusal({ cluster: 'devnet', rpcUrl })).toMatch(/KEY_FILE must be set on devnet/);
  expect(await refusal({ treasuryKeyFile: '[201,202]' })).toMatch(/^[^2]*cannot be read \(ENOENT/);

  const treasuryKeyFile = await keyFile();
  for (const text of ['', 'secret words', '[1,2,3]', JSON.stringify(Array(64).fill(1))]) {
    await writeFile(treasuryKeyFile, text);
    expect(await refusal({ treasuryKeyFile })).toMatch(/is not a Solana CLI key file, a JSON list/);
  }
});
