import { chmod, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Keypair } from '@solana/web3.js';
import { mongo } from 'mongoose';
import { expect, onTestFinished, test } from 'vitest';
import { backupTime } from '../../platform/db/backup-marks.ts';
import { readSettings, type Environment } from '../../platform/config/settings.ts';
import { becomePrimary, uriOf } from '../../platform/db/mongod/admin.ts';
import { launchMongod } from '../../platform/db/mongod/process.ts';
import { findFreePort } from '../../platform/system/ports.ts';
import { ownHunch, usd } from '../../testing/hunch.ts';
import { useMailbox } from '../../testing/mailbox.ts';
import { NodeFaults } from '../../testing/node-faults.ts';
import { usePriceSources } from '../../testing/price-sources.ts';
import { mongodForTests } from '../../testing/process.ts';
import { useFeed } from '../../testing/scores-feed.ts';
import { scratchDatabase, scratchFolder } from '../../testing/scratch.ts';
import { keyFile, serveRpc, startNode } from '../../testing/solana-node.ts';
import { diagnose } from './index.ts';

const mailbox = useMailbox();
const feed = useFeed();
const prices = usePriceSources();

async function findingsFor(env: Environment): Promise<Record<string, string>> {
  const findings = await diagnose(readSettings(env), new AbortController().signal);
  return Object.fromEntries(findings.map((it) => [it.subject, `${it.verdict}: ${it.text}`]));
}

const troubleIn = (findings: Record<string, string>) =>
  Object.fromEntries(Object.entries(findings).filter(([, text]) => !text.startsWith('ok')));

const like = (pattern: RegExp): unknown => expect.stringMatching(pattern);

/** All that a host on devnet needs, but for the treasury's SOL. */
async function devnet() {
  const node = await startNode({ posingAs: 'devnet' });
  const { db, uri } = await scratchDatabase();
  const treasury = Keypair.generate();
  const env = {
    ...mailbox.env,
    ...feed.env,
    SOLANA_CLUSTER: 'devnet',
    SOLANA_RPC_URL: node.url,
    MONGODB_URI: uri,
    HUNCH_TREASURY_KEY_FILE: await keyFile(treasury),
    HUNCH_SESSION_SECRET: 's'.repeat(32),
    HUNCH_PUBLIC_URL: 'https://hunch.example',
    HUNCH_TRUSTED_PROXIES: '1',
    HUNCH_BACKUP_DIR: await scratchFolder(),
  };
  await chmod(env.HUNCH_TREASURY_KEY_FILE, 0o600);
  return { node, db, env, address: treasury.publicKey.toBase58() };
}

test('it leads a new host to a clean bill, and changes nothing on the way', async () => {
  const { node, db, env, address } = await devnet();
  expect(troubleIn(await findingsFor(env))).toEqual({
    'Treasury SOL': like(new RegExp(`^FAIL: It has 0 SOL, and needs 0.002.* to ${address}`)),
  });

  await node.fund(address, usd(5));
  expect(troubleIn(await findingsFor(env))).toEqual({
    'Treasury USDC': like(/^warn: It holds 5.* The database is new/),
  });
  expect(await db.listCollections()).toEqual([]);
  expect(mailbox.unread).toEqual([]);

  expect((await findingsFor({ ...env, HUNCH_BACKUP_DIR: '' })).Backup).toMatch(
    /^warn: There is no/,
  );

  const hunch = await ownHunch({ env: { ...env, HUNCH_SPORTS_FEED_URL: 'off' } });
  await expect.poll(() => backupTime(db, 'continuous_backup'), { timeout: 30_000 }).toBeDefined();
  await hunch.stop();
  const findings = await findingsFor({ ...env, ...prices.env });
  expect(troubleIn(findings)).toEqual({});
  expect(findings['Price sources']).toMatch(/^ok: BTC on Coinbase \$.*BTC on Kraken \$/);
  expect(Object.keys(findings)).toEqual(
    expect.arrayContaining(['Database', 'Solana node', 'Genesis hash', 'Mint', 'Mail']),
  );

  expect(await findingsFor({ ...env, HUNCH_TREASURY_KEY_FILE: await keyFile() })).toMatchObject({
    'Treasury key': like(/^warn: .*chmod 600/),
    Ledger: like(new RegExp(`^FAIL: This database belongs to the deposit address ${address}`)),
  });
  await db
    .collection<{ _id: string }>('meta')
    .updateOne({ _id: 'format' }, { $set: { version: 99 } });
  expect((await findingsFor(env)).Database).toMatch(/^FAIL: .*99.*Upgrade Hunch/);
});

test('it goes on past each failure, names the setting, and quotes no secret', async () => {
  const { env } = await devnet();
  const nowhere = `http://127.0.0.1:${await findFreePort()}/sesame-sesame`;
  const findings = await findingsFor({
    ...env,
    MONGODB_URI: env.MONGODB_URI.replace(/\/\/(.*@)?/, '//nobody:sesame@'),
    SOLANA_RPC_URL: nowhere,
    HUNCH_TREASURY_KEY_FILE: 'sesame',
    HUNCH_SMTP_URL: env.HUNCH_SMTP_URL.replace(/hunch:.*@/, 'hunch:sesame@'),
    HUNCH_SPORTS_FEED_URL: nowhere,
    ...prices.env,
    HUNCH_KRAKEN_URL: nowhere,
    HUNCH_TRUSTED_PROXIES: '0',
  });

  expect(findings).toEqual({
    Database: like(/^FAIL: .*Authentication failed.*MONGODB_URI/),
    'Treasury key': like(/^FAIL: .*HUNCH_TREASURY_KEY_FILE/),
    'Solana node': like(/^FAIL: .*ECONNREFUSED.*SOLANA_RPC_URL/),
    'Genesis hash': like(/^skip/),
    Mint: like(/^skip/),
    'Treasury SOL': like(/^skip/),
    Mail: like(/^FAIL: .*Wrong password.*HUNCH_SMTP_URL/),
    'Scores feed': like(/^FAIL: .*ECONNREFUSED.*HUNCH_SPORTS_FEED_URL/),
    'Price sources': like(/^FAIL: BTC on Kraken: .*ECONNREFUSED.*HUNCH_KRAKEN_URL/),
    'Public URL': like(/^warn: .*HUNCH_TRUSTED_PROXIES/),
  });
  expect(JSON.stringify(findings)).not.toContain('sesame');
});

test("it tells devnet's node from mainnet's, misses the mint, and warns of what is unset", async () => {
  const { node, env } = await devnet();
  const bare = { ...env, HUNCH_PUBLIC_URL: '', HUNCH_SMTP_URL: '' };
  expect(await findingsFor({ ...bare, SOLANA_CLUSTER: 'mainnet-beta' })).toMatchObject({
    'Genesis hash': like(/^FAIL: SOLANA_CLUSTER is mainnet-beta, but .* serves devnet/),
    Mail: like(/^warn: .*HUNCH_SMTP_URL/),
    'Public URL': like(/^warn: HUNCH_PUBLIC_URL is not set/),
  });

  const SOLANA_RPC_URL = await serveRpc((request) =>
    request.params[0] === node.usdcMint
      ? Promise.resolve({ result: { context: { slot: 1 }, value: null } })
      : node.transport(request),
  );
  expect((await findingsFor({ ...env, SOLANA_RPC_URL })).Mint).toMatch(/^FAIL: .*no mint/);
});

test('it warns of a database with no password, and of one without killSessions', async () => {
  const [dbPath, port] = [await scratchFolder(), await findFreePort()];
  const extraArgs = ['--setParameter', 'enableTestCommands=1'];
  const launch = { binary: await mongodForTests(), dbPath, logFile: join(dbPath, 'log'), port };
  onTestFinished((await launchMongod({ ...launch, extraArgs })).stop);
  await becomePrimary(launch, AbortSignal.timeout(60_000));
  // Stands in for Atlas, which answers a command that its shared tiers lack with error 8000.
  const client = new mongo.MongoClient(uriOf(port));
  const data = { failCommands: ['killSessions'], errorCode: 8000 };
  await client.db('admin').command({ configureFailPoint: 'failCommand', mode: 'alwaysOn', data });
  await client.close();

  const env = { ...(await devnet()).env, MONGODB_URI: uriOf(port) };
  expect(await findingsFor({ ...env, SOLANA_CLUSTER: 'mainnet-beta' })).toMatchObject({
    Database: like(/^warn: .*authentication/),
    'Crash recovery': like(/^warn: .*killSessions.*a minute/),
  });
});

test('it leads a host through setting up a cold wallet', async () => {
  const { node, env, address } = await devnet();
  await node.fund(address, 0n);
  const cold = await node.wallet(usd(50));
  const declared = { ...env, HUNCH_SPORTS_FEED_URL: 'off', HUNCH_COLD_ADDRESS: cold.address };
  const finding = async (more = {}) => (await findingsFor({ ...declared, ...more }))['Cold wallet'];
  await ownHunch({ env: declared });
  expect(await finding({ HUNCH_COLD_ADDRESS: address })).toMatch(/^FAIL: .* is the treasury/);
  expect(await finding()).toMatch(/^warn: Nothing goes to .* until it has proved itself/);

  await cold.transfer(address, usd(1));
  await expect.poll(finding, { timeout: 30_000 }).toMatch(/^warn: It holds 49 .*HUNCH_HOT_LIMIT/);
  expect(await finding({ HUNCH_HOT_LIMIT: '100' })).toBe(
    'ok: It holds 49 USDC. The treasury keeps 100.',
  );
}, 60_000);

test("it holds the node's history against the deposits that Hunch knows", async () => {
  const { node, env, address } = await devnet();
  await node.fund(address, 0n);
  const hunch = await ownHunch({ env: { ...env, HUNCH_SPORTS_FEED_URL: 'off' } });
  const [ann, wallet] = [await hunch.signUp(), await node.wallet(usd(9))];
  const paid: string[] = [];
  for (const dollars of [1, 2, 3]) {
    node.controls.advance(1);
    const txSignature = await ann.pay(wallet, usd(dollars));
    await ann.call('POST /api/deposits', { txSignature });
    paid.push(txSignature);
  }
  await hunch.stop();

  const faults = new NodeFaults();
  const SOLANA_RPC_URL = await serveRpc(faults.wrapTransport(node.transport));
  async function historyWith(method: string, fault: Parameters<NodeFaults['set']>[1]) {
    faults.heal();
    faults.set(method, fault);
    return (await findingsFor({ ...env, SOLANA_RPC_URL }))['Node history'];
  }
  const { absoluteSlot: slot } = await node.rpc.finalizedBlock();

  expect(await historyWith('getSlot', node.transport)).toMatch(/^ok: .*first block.*\(3 checked/);
  const noSearch = { error: { code: -32011, message: 'Transaction history is not available' } };
  expect(await historyWith('getSignatureStatuses', () => noSearch)).toMatch(
    /^FAIL: It keeps no transaction history/,
  );
  const nulls = { result: { context: { slot }, value: [null, null, null] } };
  expect(await historyWith('getSignatureStatuses', () => nulls)).toMatch(/^FAIL: .*holes.*3 of 3/);
  const withHole = await historyWith('getSignaturesForAddress', async (request, truth) => {
    const { result } = (await truth(request)) as { result: { signature: string }[] };
    return { result: result.filter(({ signature }) => signature !== paid[1]) };
  });
  expect(withHole).toMatch(new RegExp(`^FAIL: .*holes.*1 of 3.*${paid[1]}`));
  expect(await historyWith('getFirstAvailableBlock', () => ({ result: slot }))).toMatch(
    /^warn: It reaches back to slot \d+, less than an hour/,
  );
});

test('in practice mode it starts nothing and makes no file', async () => {
  const HUNCH_DATA_DIR = await scratchFolder();
  const findings = await findingsFor({ HUNCH_DATA_DIR, HUNCH_SPORTS_FEED_URL: 'off' });
  expect(Object.values(findings).filter((text) => !/^(ok|skip)/.test(text))).toEqual([]);
  expect(await readdir(HUNCH_DATA_DIR)).toEqual([]);
});
