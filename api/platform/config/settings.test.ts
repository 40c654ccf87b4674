import { readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { createLog } from '../log.ts';
import { sessionSecretOf } from './session-secret.ts';
import { readSettings, SETTING_NAMES } from './settings.ts';

const SECRET = 'k'.repeat(32);
const DEVNET = {
  SOLANA_CLUSTER: 'devnet',
  HUNCH_TREASURY_KEY_FILE: 'key.json',
  HUNCH_SESSION_SECRET: SECRET,
};

test('no settings mean practice mode on loopback', () => {
  expect(readSettings({})).toMatchObject({
    port: 3000,
    host: '127.0.0.1',
    dataDir: resolve('.hunch'),
    cluster: 'localnet',
    rpcUrl: undefined,
    demo: true,
    rateLimits: true,
    disputeSeconds: 86_400,
    rulingSeconds: 0,
    liquidityNoticeSeconds: 0,
    stopHoldSeconds: 60,
    trustedProxies: 0,
  });
});

test('an empty value counts as unset', () => {
  const blank = Object.fromEntries(SETTING_NAMES.map((name) => [name, ' ']));
  expect(readSettings(blank)).toEqual(readSettings({}));
});

test.each([
  [{ PORT: ' 0 ' }, { port: 0 }],
  [{ HOST: '[::1]' }, { host: '::1' }],
  [{ HUNCH_DEMO: ' OFF\r' }, { demo: false, priceCoins: [] }],
  [{ HUNCH_PRICE_MARKETS: 'sol; btc BTC,' }, { priceCoins: ['SOL', 'BTC'], priceSourceUrls: null }],
  [{ HUNCH_PRICE_MARKETS: 'Off' }, { priceCoins: [] }],
  [{ HUNCH_RATE_LIMITS: 'false' }, { rateLimits: false }],
  [{ HUNCH_DATA_DIR: '~/hunch' }, { dataDir: join(homedir(), 'hunch') }],
  [{ HUNCH_PUBLIC_URL: 'HTTPS://Bets.Example/' }, { publicUrl: 'https://bets.example' }],
  [{ HUNCH_SPORTS_FEED_URL: 'Off' }, { sportsFeedUrl: null }],
  [{ HUNCH_SPORTS_FEED_URL: 'http://127.0.0.1/a/' }, { sportsFeedUrl: 'http://127.0.0.1/a' }],
  [
    { ...DEVNET, SOLANA_CLUSTER: 'Mainnet-Beta' },
    { cluster: 'mainnet-beta', demo: false },
  ],
  [DEVNET, { rpcUrl: 'https://api.devnet.solana.com', treasuryKeyFile: resolve('key.json') }],
])('%j is understood', (env, settings) => {
  expect(readSettings(env)).toMatchObject(settings);
});

test.each([
  ['PORT', '65536', 'a whole number from 0 to 65535'],
  ['PORT', '1e3', 'a whole number'],
  ['HOST', 'http://localhost', 'a host name'],
  ['SOLANA_CLUSTER', 'mainnet', 'one of localnet, devnet, mainnet-beta'],
  ['HUNCH_DEMO', 'maybe', 'on or off'],
  ['HUNCH_PRICE_MARKETS', 'BTC,PEPE', 'a list of BTC, ETH'],
  ['HUNCH_DISPUTE_SECONDS', '-1', 'a whole number'],
  ['HUNCH_PUBLIC_URL', 'https://example.com/hunch', 'an origin with no path'],
  ['HUNCH_ONRAMP_URL', 'javascript:alert(1)', 'an http:// or https:// URL'],
])('%s=%s is refused by name', (name, value, wanted) => {
  const line = `${name} is "${value}", but it must be ${wanted}`;
  expect(() => readSettings({ [name]: value })).toThrow(line);
});

test('each bad setting has its own line, and none shows a secret', () => {
  const env = {
    SOLANA_CLUSTER: 'devnet',
    MONGODB_URI: 'postgres://ann:hidden@db',
    SOLANA_RPC_URL: 'wss://node.example/?key=hidden',
    HUNCH_SESSION_SECRET: 'hidden',
    HUNCH_DEMO: 'on',
  };
  expect(() => readSettings(env)).toThrow(
    /^MONGODB_URI .*\nSOLANA_RPC_URL .*\nHUNCH_TREASURY_KEY_FILE .*\nHUNCH_SESSION_SECRET .*\nHUNCH_DEMO .*$/,
  );
  expect(() => readSettings(env)).not.toThrow('hidden');
});

test('a generated session secret is made once, for its owner alone', async () => {
  const settings = readSettings({ HUNCH_DATA_DIR: join(await scratchFolder(), 'new') });
  const secrets = await Promise.all([1, 2, 3].map(() => sessionSecretOf(settings)));
  expect(new Set([...secrets, await sessionSecretOf(settings)]).size).toBe(1);
  const { mode } = await stat(join(settings.dataDir, 'session-secret'));
  if (process.platform !== 'win32') expect(mode & 0o777).toBe(0o600);
  expect(await sessionSecretOf({ ...settings, sessionSecret: SECRET })).toBe(SECRET);
});

test('the log is quiet by default and shows no secret', () => {
  const MONGODB_URI = 'mongodb://ann:hush@db/hunch';
  const SOLANA_RPC_URL = 'https://node.example/?key=hush';
  const lines: string[] = [];
  const settings = readSettings({ ...DEVNET, MONGODB_URI, SOLANA_RPC_URL });
  const log = createLog(settings, { write: (line) => lines.push(line) });

  log.info('All is well');
  const err = new Error(`${MONGODB_URI} ${SOLANA_RPC_URL} ${SECRET}`);
  log.warn({ err, body: { password: 'hush' } }, 'It failed');

  expect(lines.map((line) => JSON.parse(line) as unknown)).toMatchObject([{ msg: 'It failed' }]);
  expect(lines[0]).not.toMatch(new RegExp(`hush|${SECRET}`));
});

test('the hosting guide lists the settings that there are, with their defaults', async () => {
  const guide = await readFile(new URL('../../../docs/hosting.md', import.meta.url), 'utf8');
  const section = guide.split('\n## ').find((text) => text.startsWith('Settings\n'))!;
  const named = [...section.matchAll(/`([A-Z]+(?:_[A-Z]+)+|PORT|HOST)`/g)].map(([, name]) => name);
  expect(new Set(named)).toEqual(new Set(SETTING_NAMES));

  // A default that the table gives as a plain value must change nothing when it is set.
  const rows = [...section.matchAll(/^\| `(\w+)` +\| (?:`([^`]+)`|([\d.]+)) +\|/gm)];
  const defaults = Object.fromEntries(
    rows.map(([, name, word, number]) => [name!, word ?? number]),
  );
  expect(defaults).toMatchObject({ PORT: '3000', HUNCH_LOG_LEVEL: 'warn' });
  expect(readSettings(defaults)).toEqual(readSettings({}));
});

test('a real cluster has no price markets unless asked, and never simulates a price', () => {
  const { priceCoins, priceSourceUrls } = readSettings({
    SOLANA_CLUSTER: 'devnet',
    HUNCH_TREASURY_KEY_FILE: 'treasury.json',
    HUNCH_SESSION_SECRET: 's'.repeat(32),
  });
  expect(priceCoins).toEqual([]);
  expect(priceSourceUrls).toEqual({
    coinbase: 'https://api.exchange.coinbase.com',
    kraken: 'https://api.kraken.com',
  });
});
