// Makes the fixtures for api/migrations/releases.test.ts. Run it in a checkout of the release, with
// MONGODB_URI naming an empty database. It writes NAME.json.gz and NAME.backup:
//   npx tsx api/testing/record-release.ts NAME
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { takeBackup } from '../backup/take.ts';
import { openDueGames, readGamesFile, recordGames } from '../features/feeds/index.ts';
import { makeOperator } from '../features/identity/index.ts';
import { readSettings } from '../platform/config/settings.ts';
import { startHunch } from '../server.ts';
import { dumpCollections, dumpFiles, saveStoredHunch, type StoredHunch } from './stored-hunch.ts';
import { fundedWallet, PASSWORD, Trader, usd } from './trader.ts';

const [, , name = 'release'] = process.argv;
const HOUR_MS = 3_600_000;
const sessionSecret = 'the secret of a fixture, which guards nothing';
const dataDir = await mkdtemp(join(tmpdir(), 'hunch-fixture-'));
// Far ahead, because MongoDB deletes expired sessions by the real clock.
let time = Date.UTC(2090, 0, 4);

const hunch = await startHunch(
  readSettings({
    PORT: '0',
    MONGODB_URI: process.env.MONGODB_URI,
    HUNCH_DATA_DIR: dataDir,
    HUNCH_SESSION_SECRET: sessionSecret,
    HUNCH_DEMO: 'off',
    HUNCH_RATE_LIMITS: 'off',
    HUNCH_SPORTS_FEED_URL: 'off',
  }),
  { now: () => time },
);
const { db, chain } = hunch.deps;

const operator = await Trader.signUp(hunch, { cash: usd(1000), email: 'operator@example.com' });
await makeOperator(db, operator.user.email);
const ann = await Trader.signUp(hunch, { cash: usd(200), email: 'ann@example.com' });
const bob = await Trader.signUp(hunch, { cash: usd(100), email: 'bob@example.com' });
const wallet = await fundedWallet(hunch, usd(30));
await ann.prove(wallet);
await (await fundedWallet(hunch, usd(7))).transfer(chain.depositAddress, usd(7));

const terms = { endDate: new Date(time + 720 * HOUR_MS).toISOString(), liquidity: '100' };
const rain = await operator.createMarket(terms);
const ended = await operator.createMarket({ ...terms, title: 'Will the bridge open on time?' });
const race = await bob.createMarket({
  ...terms,
  title: 'Which boat wins the regatta?',
  liquidity: '30',
  outcomes: [{ name: 'Red' }, { name: 'Green' }, { name: 'Blue' }],
});

const writes: StoredHunch['writes'] = [];
async function write(path: string, body: object): Promise<void> {
  time += HOUR_MS;
  writes.push({ path, body, answer: await (await ann.post(path, body)).json() });
}
const order = (id: string, fields: object): Promise<void> =>
  write('/api/orders', { id, marketId: rain.id, outcome: 'YES', side: 'buy', ...fields });

await bob.buy(rain, { position: 'no', shares: 10, limitPrice: 0.48 });
await order('filled', { amount: '20' });
await order('resting', { shares: '10', limitPrice: '0.3' });
await order('selling', { side: 'sell', shares: '5', limitPrice: '0.9' });
await order('refused', { amount: '5000' });
await order('against', { marketId: race.id, outcome: 'Green', position: 'no', amount: '4.10' });
await order('winning', { marketId: ended.id, amount: '10' });
await ann.buy(rain, { id: 'cancelled', shares: 3, limitPrice: 0.1 });
await ann.call('DELETE /api/orders/:id', { id: 'cancelled' });
await bob.buy(ended, { outcome: 'NO', amount: 6 });

const txSignature = await ann.pay(wallet, usd(5));
await write('/api/deposits', { txSignature });
const bet = { marketId: rain.id, outcome: 'NO', amount: '5', txSignature };
await write('/api/bets/usdc', { ...bet, pricePerShare: '0.5' });

const ruling = { marketId: ended.id, outcome: 'YES', evidence: 'It opened on Monday.' };
await operator.call('POST /api/markets/:marketId/resolution', ruling);
await ann.call('POST /api/markets/:marketId/comments', { marketId: rain.id, body: 'Clouds ☁️' });
await bob.call('POST /api/markets/:marketId/comments', { marketId: rain.id, body: 'Not a drop.' });
await ann.call('PUT /api/watchlist/:marketId', { marketId: race.id });

const stop = { id: 'guard', marketId: rain.id, outcome: 'YES', triggerPrice: '0.05' };
await write('/api/stops', { ...stop, kind: 'stop_loss' });
await ann.call('POST /api/alerts', { marketId: rain.id, outcome: 'YES', price: '0.95' });
await ann.call('PUT /api/user/limits/deposits', { period: 'week', amount: '900' });
await ann.call('POST /api/reports', { marketId: race.id, reason: 'The rules name no source.' });
const { key: apiKey } = await ann.call('POST /api/keys', { name: 'Reader', scope: 'read' });

const funds = { id: 'house', amount: '300', reason: 'For the games.' };
await operator.call('POST /api/operator/sports/house/funds', funds);
const gameday = new Date(time + 120 * HOUR_MS).toISOString().slice(0, 10);
const schedule = [
  'game_id,season,game_type,week,gameday,gametime,away_team,home_team,away_score,home_score,away_moneyline,home_moneyline,espn',
  `2089_18_KC_LAC,2089,REG,18,${gameday},13:00,KC,LAC,,,-170,145,900000001`,
];
const { reports } = readGamesFile(Buffer.from(schedule.join('\n')));
await recordGames(hunch.deps, reports, { source: 'file', reportedAt: time });
await openDueGames(hunch.deps);
const [game] = await ann.call('GET /api/sports/games', {});
await order('game', { marketId: game!.marketId, outcome: game!.awayTeam, amount: '3' });

const proposal = { marketId: race.id, outcome: 'Green', evidence: 'It crossed the line first.' };
await bob.call('POST /api/markets/:marketId/resolution', proposal);
await ann.call('POST /api/markets/:marketId/disputes', { marketId: race.id, reason: 'Red did.' });
await bob.call('POST /api/user/limits/exclusion', { days: 30, password: PASSWORD });

const withdrawal = { id: 'out', walletAddress: wallet.address, amount: '12.5', password: PASSWORD };
await ann.call('POST /api/withdrawals', withdrawal);
// The jobs pay the winners and the withdrawal, and find the transfer that nobody reported.
await sleep(8_000);
await write('/api/withdrawals', withdrawal);

const marketPaths = ['', '/book?outcome=YES', '/trades', '/history?range=1D', '/comments'];
const paths = [
  ...['auth/user', 'markets', 'trending', 'orders', 'watchlist', 'leaderboard', 'withdrawals/out'],
  ...['', '/bets', '/transactions', '/history'].map((part) => `portfolio${part}`),
  ...[rain, ended].flatMap(({ id }) => marketPaths.map((part) => `markets/${id}${part}`)),
  ...['stops', 'alerts', 'notices', 'keys', 'user/limits', 'push/key', 'sports/games'],
  ...['', '/resolution', '/disputes'].map((part) => `markets/${race.id}${part}`),
  `markets/${game!.marketId}`,
  `markets/${rain.id}/quote?outcome=YES&side=buy&amount=50`,
].map((path) => `/api/${path}`);
const reads: StoredHunch['reads'] = {};
for (const path of paths) reads[path] = await (await ann.fetch(path)).json();

const collections = await dumpCollections(db);
await takeBackup(db, hunch.deps.settings, `${name}.backup`);
await hunch.stop();
await saveStoredHunch(`${name}.json.gz`, {
  time,
  sessionSecret,
  collections,
  files: await dumpFiles(dataDir),
  trader: {
    email: ann.user.email,
    cookies: [...ann.cookies],
    walletAddress: wallet.address,
    apiKey,
  },
  marketId: rain.id,
  reads,
  writes,
});
await rm(dataDir, { recursive: true });
