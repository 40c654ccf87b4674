// Makes the fixture for api/migrations/release-void.test.ts: a void that is half paid, and one that
// is proposed. Run it as record-release.ts is run. It writes NAME.json.gz.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeOperator } from '../features/identity/index.ts';
import { readSettings } from '../platform/config/settings.ts';
import { startHunch } from '../server.ts';
import { dumpCollections, dumpFiles, saveStoredHunch } from './stored-hunch.ts';
import { Trader, usd } from './trader.ts';

const [, , name = 'release-void'] = process.argv;
const sessionSecret = 'the secret of a fixture, which guards nothing';
const dataDir = await mkdtemp(join(tmpdir(), 'hunch-fixture-'));
const time = Date.UTC(2090, 0, 4);
const settings = readSettings({
  PORT: '0',
  MONGODB_URI: process.env.MONGODB_URI,
  HUNCH_DATA_DIR: dataDir,
  HUNCH_SESSION_SECRET: sessionSecret,
  HUNCH_DEMO: 'off',
  HUNCH_RATE_LIMITS: 'off',
  HUNCH_SPORTS_FEED_URL: 'off',
});
const hunch = await startHunch(settings, { now: () => time });

const operator = await Trader.signUp(hunch, { email: 'operator@example.com' });
await makeOperator(hunch.deps.db, operator.user.email);
const ann = await Trader.signUp(hunch, { cash: usd(100), email: 'ann@example.com' });
const bob = await Trader.signUp(hunch, { cash: usd(300), email: 'bob@example.com' });
const outcomes = [{ name: 'YES', probability: 0.4 }, { name: 'NO' }];
const terms = { endDate: '2090-02-01T00:00:00Z', liquidity: '100', outcomes };
const halfPaid = await bob.createMarket(terms);
const proposed = await bob.createMarket({ ...terms, title: 'Will the bridge open on time?' });
await bob.buy(halfPaid, { shares: 10 });
await ann.buy(halfPaid, { shares: 50 });
await ann.buy(proposed, { amount: 20 });

// A chunk is 250 orders and holdings, so the first releases these and pays only Bob.
for (let placed = 0; placed < 249; placed++) {
  await bob.buy(halfPaid, { shares: 1, limitPrice: '0.1', timeInForce: 'gtc' });
}
await hunch.stopJobs();
const result = { void: true, evidence: 'The gauge was stolen.' };
await bob.call('POST /api/markets/:marketId/resolution', { marketId: proposed.id, ...result });
await operator.call('POST /api/markets/:marketId/resolution', { marketId: halfPaid.id, ...result });

const reads = { '/api/portfolio': await ann.call('GET /api/portfolio') };
const collections = await dumpCollections(hunch.deps.db);
await hunch.stop();
await saveStoredHunch(`${name}.json.gz`, {
  time,
  sessionSecret,
  collections,
  files: await dumpFiles(dataDir),
  trader: { email: ann.user.email, cookies: [...ann.cookies], walletAddress: '', apiKey: '' },
  marketId: halfPaid.id,
  reads,
  writes: [],
});
await rm(dataDir, { recursive: true });
