import { resolve } from 'node:path';
import { z } from 'zod';
import { CLUSTERS, PUBLIC_NODES, type Cluster } from '../../shared/custody/clusters.ts';
import type { Coin } from '../../shared/markets/coins.ts';
import { ONE, type Micros } from '../../shared/money.ts';
import { StartupError } from '../startup-error.ts';
import { moonPayProblem, type MoonPayKeys } from './moonpay.ts';
import { gatherSettings, type Environment } from './setting-sources.ts';
import * as is from './setting-types.ts';

const LOG_LEVELS = ['silent', 'fatal', 'error', 'warn', 'info', 'debug', 'trace'] as const;

/** The most that the house may spend on each purpose in a UTC day. Null means no limit. */
export type HouseLimits = Record<'pools' | 'rewards' | 'credits', Micros | null>;

/** With no slash at their ends. */
export type PriceSourceUrls = Record<'coinbase' | 'kraken', string>;

export interface Settings {
  /** 0 takes any free port. */
  port: number;
  host: string;
  /** Absolute, as are all paths here. */
  dataDir: string;
  /** Where this process keeps a continuous backup. Undefined when it keeps none. */
  backupDir: string | undefined;
  /** Undefined for the embedded database. */
  mongoUri: string | undefined;
  mongodPath: string | undefined;
  cluster: Cluster;
  /** Undefined for the embedded chain. */
  rpcUrl: string | undefined;
  /** What this process may ask of the Solana node. Null means no limit. */
  nodeLimits: { callsPerSecond: number | null; callsPerMonth: number | null };
  treasuryKeyFile: string | undefined;
  /** Null when all the money stays in the treasury. */
  coldAddress: string | null;
  /** What the treasury keeps. Null when nothing is sent to the cold wallet. */
  hotLimit: Micros | null;
  /** How long an excess over the hot limit lasts before it goes cold. */
  coldWaitSeconds: number;
  /** The only wallet to which the house pays out. Null when it pays out to none. */
  houseAddress: string | null;
  houseLimits: HouseLimits;
  sessionSecret: string | undefined;
  /** An origin, with no slash at its end. Undefined when it follows from host and port. */
  publicUrl: string | undefined;
  /** Undefined when no mail server is set up. */
  smtpUrl: string | undefined;
  mailFrom: string | undefined;
  /** A larger withdrawal waits for an operator. Null when none does. */
  withdrawalReviewAbove: Micros | null;
  /** How many withdrawals one account may make in 24 hours. Null means no limit. */
  withdrawalsPerDay: number | null;
  /** How long a wallet proven after the first deposit waits before it is paid. */
  newWalletWaitSeconds: number;
  /** What a trader pays to have a saved address's USDC account opened. Null when none is. */
  tokenAccountFee: Micros | null;
  demo: boolean;
  rateLimits: boolean;
  disputeSeconds: number;
  /** How long an operator's ruling waits before it pays. */
  rulingSeconds: number;
  /** How long a provision stays in its pool after its notice. */
  liquidityNoticeSeconds: number;
  /** How long a stop's trigger must hold before it sells. */
  stopHoldSeconds: number;
  marketCreators: 'everyone' | 'operators';
  /** With no slash at its end. Null when the feed is off. */
  sportsFeedUrl: string | null;
  /** The names of the leagues whose games open. */
  leagues: string[];
  /** The coins that have price markets. */
  priceCoins: Coin[];
  /** Null when prices are simulated, as they can be only in practice mode. */
  priceSourceUrls: PriceSourceUrls | null;
  /** How many proxies stand in front of Hunch. */
  trustedProxies: number;
  /** The header in which the host's proxy names the caller's country. */
  countryHeader: string | undefined;
  blockedCountries: string[];
  socialUrl: string | null;
  onRampUrl: string | null;
  moonPay: MoonPayKeys | null;
  /** Holds the host's own terms.md, privacy.md and risk.md. */
  pagesDir: string | undefined;
  logLevel: (typeof LOG_LEVELS)[number];
  /** Undefined when no metrics are kept. */
  metricsPort: number | undefined;
  metricsHost: string;
  /** How long Hunch goes on serving after a request to stop, while it says that it is not ready. */
  drainSeconds: number;
}

export type { Environment };

const DAY_SECONDS = 86_400;
const REVIEW_ABOVE = 10_000n * ONE;
const DAILY_POOL_LIMIT = 25_000n * ONE;
const DAILY_REWARD_LIMIT = 1_000n * ONE;
const DAILY_CREDIT_LIMIT = 250n * ONE;
const ESPN_SITE_API = 'https://site.api.espn.com/apis/site/v2/sports';
const COINBASE_API = 'https://api.exchange.coinbase.com';
const KRAKEN_API = 'https://api.kraken.com';
const DEMO_COINS: Coin[] = ['BTC', 'ETH'];

const variables = z.object({
  PORT: is.wholeNumberUpTo(65_535).default(3000),
  HOST: is.hostName.default('127.0.0.1'),
  HUNCH_DATA_DIR: is.path.default(() => resolve('.hunch')),
  HUNCH_BACKUP_DIR: is.path.optional(),
  MONGODB_URI: is.mongoUri.optional(),
  HUNCH_MONGOD: is.path.optional(),
  SOLANA_CLUSTER: is.oneOf(CLUSTERS).default('localnet'),
  SOLANA_RPC_URL: is.url.optional(),
  HUNCH_RPC_CALLS_PER_SECOND: is.limitOrOff(2).optional(),
  HUNCH_RPC_CALLS_PER_MONTH: is.limitOrOff(10_000).optional(),
  HUNCH_TREASURY_KEY_FILE: is.path.optional(),
  HUNCH_COLD_ADDRESS: is.walletAddress.optional(),
  HUNCH_HOT_LIMIT: is.dollarsOrOff.default(null),
  HUNCH_COLD_WAIT_SECONDS: is.wholeNumberUpTo(30 * DAY_SECONDS).optional(),
  HUNCH_HOUSE_ADDRESS: is.walletAddress.optional(),
  HUNCH_DAILY_POOL_LIMIT: is.dollarsOrOff.optional(),
  HUNCH_DAILY_REWARD_LIMIT: is.dollarsOrOff.optional(),
  HUNCH_DAILY_CREDIT_LIMIT: is.dollarsOrOff.optional(),
  HUNCH_SESSION_SECRET: z.string().optional(),
  HUNCH_PUBLIC_URL: is.origin.optional(),
  HUNCH_SMTP_URL: is.smtpUrl.optional(),
  HUNCH_MAIL_FROM: is.mailbox.optional(),
  HUNCH_WITHDRAWAL_REVIEW_ABOVE: is.dollarsOrOff.optional(),
  HUNCH_WITHDRAWALS_PER_DAY: is.limitOrOff(1).default(20),
  HUNCH_NEW_WALLET_WAIT_SECONDS: is.wholeNumberUpTo(30 * DAY_SECONDS).optional(),
  HUNCH_TOKEN_ACCOUNT_FEE: is.dollarsOrOff
    .refine((fee) => fee !== 0n, 'more than 0, or off')
    .default(ONE),
  HUNCH_DEMO: is.onOrOff.optional(),
  HUNCH_RATE_LIMITS: is.onOrOff.default(true),
  HUNCH_DISPUTE_SECONDS: is.wholeNumberUpTo(365 * DAY_SECONDS).default(DAY_SECONDS),
  HUNCH_LIQUIDITY_NOTICE_SECONDS: is.wholeNumberUpTo(30 * DAY_SECONDS).optional(),
  HUNCH_RULING_SECONDS: is.wholeNumberUpTo(30 * DAY_SECONDS).optional(),
  HUNCH_STOP_HOLD_SECONDS: is.wholeNumberUpTo(3_600).default(60),
  HUNCH_MARKET_CREATORS: is.oneOf(['everyone', 'operators']).default('everyone'),
  HUNCH_SPORTS_FEED_URL: is.baseUrlOrOff.default(ESPN_SITE_API),
  HUNCH_LEAGUES: is.leagues.default(['NFL', 'College Football']),
  HUNCH_PRICE_MARKETS: is.coinsOrOff.optional(),
  HUNCH_COINBASE_URL: is.baseUrl.optional(),
  HUNCH_KRAKEN_URL: is.baseUrl.optional(),
  HUNCH_TRUSTED_PROXIES: is.wholeNumberUpTo(10).default(0),
  HUNCH_COUNTRY_HEADER: is.headerName.optional(),
  HUNCH_BLOCKED_COUNTRIES: is.countryCodes.default([]),
  HUNCH_SOCIAL_URL: is.url.optional(),
  HUNCH_ONRAMP_URL: is.url.optional(),
  HUNCH_MOONPAY_KEY: z.string().optional(),
  HUNCH_MOONPAY_SECRET: z.string().optional(),
  HUNCH_PAGES_DIR: is.path.optional(),
  HUNCH_LOG_LEVEL: is.oneOf(LOG_LEVELS).default('warn'),
  HUNCH_METRICS_PORT: is.wholeNumberUpTo(65_535).optional(),
  HUNCH_METRICS_HOST: is.hostName.default('127.0.0.1'),
  HUNCH_DRAIN_SECONDS: is.wholeNumberUpTo(300).default(0),
});

/** URIs carry passwords, and paid nodes put their API key in the URL. */
const SECRET_NAMES = new Set([
  'MONGODB_URI',
  'SOLANA_RPC_URL',
  'HUNCH_SMTP_URL',
  'HUNCH_SESSION_SECRET',
  'HUNCH_MOONPAY_SECRET',
]);
const MIN_SECRET_LENGTH = 32;

export const SETTING_NAMES = Object.keys(variables.shape).flatMap((name) =>
  SECRET_NAMES.has(name) ? [name, `${name}_FILE`] : [name],
);

function realClusterProblems(given: Environment, env: Environment): string[] {
  const cluster = variables.shape.SOLANA_CLUSTER.safeParse(given.SOLANA_CLUSTER).data;
  if (cluster === undefined || cluster === 'localnet') return [];
  const secretLength = given.HUNCH_SESSION_SECRET?.length ?? 0;
  const lack = env.HUNCH_SESSION_SECRET_FILE?.trim() ? 'empty in its file' : 'not set';
  return [
    given.HUNCH_TREASURY_KEY_FILE === undefined &&
      `HUNCH_TREASURY_KEY_FILE is not set, but on ${cluster} it must name the Solana key file of the deposit address.`,
    secretLength < MIN_SECRET_LENGTH &&
      `HUNCH_SESSION_SECRET is ${secretLength ? 'too short' : lack}, but on ${cluster} it must be at least ${MIN_SECRET_LENGTH} random characters.`,
    given.HUNCH_SMTP_URL !== undefined &&
      given.HUNCH_PUBLIC_URL === undefined &&
      `HUNCH_PUBLIC_URL is not set, but on ${cluster} the links in mail need it.`,
    is.onOrOff.safeParse(given.HUNCH_DEMO).data === true &&
      `HUNCH_DEMO is on, but on ${cluster} it must be off: demo markets run on practice money.`,
  ].filter((problem) => problem !== false);
}

/** Throws a `StartupError` with one line for each setting that is wrong. */
export function readSettings(env: Environment): Settings {
  const given = gatherSettings(env, Object.keys(variables.shape), SECRET_NAMES);
  const { data: read, error } = variables.safeParse(given);
  const problems = (error?.issues ?? []).map(({ path, message }) => {
    const name = String(path[0]);
    const value = SECRET_NAMES.has(name) ? 'set' : JSON.stringify(given[name]);
    return `${name} is ${value}, but it must be ${message}.`;
  });
  problems.push(...realClusterProblems(given, env));
  if (given.HUNCH_SMTP_URL !== undefined && given.HUNCH_MAIL_FROM === undefined) {
    problems.push('HUNCH_MAIL_FROM is not set, but with HUNCH_SMTP_URL it must name the sender.');
  }
  if (given.HUNCH_BLOCKED_COUNTRIES && !given.HUNCH_COUNTRY_HEADER) {
    problems.push(
      'HUNCH_COUNTRY_HEADER is not set, but HUNCH_BLOCKED_COUNTRIES needs it to name the header in which your proxy gives the country.',
    );
  }
  if (read && read.HUNCH_HOT_LIMIT !== null && read.HUNCH_COLD_ADDRESS === undefined) {
    problems.push('HUNCH_COLD_ADDRESS is not set, but HUNCH_HOT_LIMIT needs a wallet to send to.');
  }
  if (given.HUNCH_HOUSE_ADDRESS && given.HUNCH_HOUSE_ADDRESS === given.HUNCH_COLD_ADDRESS) {
    problems.push(
      "HUNCH_HOUSE_ADDRESS is the cold wallet, but it must be another: that one holds traders' money.",
    );
  }
  const moonPay = moonPayProblem(given);
  if (moonPay) problems.push(moonPay);
  if (!read || problems.length > 0) throw new StartupError(problems.join('\n'));

  const { HUNCH_MOONPAY_KEY: key, HUNCH_MOONPAY_SECRET: secret } = read;
  const isPractice = read.SOLANA_CLUSTER === 'localnet';
  const { HUNCH_WITHDRAWAL_REVIEW_ABOVE: reviewAbove = isPractice ? null : REVIEW_ABOVE } = read;
  const { HUNCH_RPC_CALLS_PER_SECOND: callsPerSecond = isPractice ? null : 10 } = read;
  const { HUNCH_RPC_CALLS_PER_MONTH: callsPerMonth = isPractice ? null : 1_000_000 } = read;
  const { HUNCH_DAILY_POOL_LIMIT: pools = isPractice ? null : DAILY_POOL_LIMIT } = read;
  const { HUNCH_DAILY_REWARD_LIMIT: rewards = isPractice ? null : DAILY_REWARD_LIMIT } = read;
  const { HUNCH_COINBASE_URL: coinbase, HUNCH_KRAKEN_URL: kraken } = read;
  const simulatesPrices = isPractice && !coinbase && !kraken;
  const demo = read.HUNCH_DEMO ?? isPractice;
  const { HUNCH_DAILY_CREDIT_LIMIT: credits = isPractice ? null : DAILY_CREDIT_LIMIT } = read;
  return {
    port: read.PORT,
    host: read.HOST,
    dataDir: read.HUNCH_DATA_DIR,
    backupDir: read.HUNCH_BACKUP_DIR,
    mongoUri: read.MONGODB_URI,
    mongodPath: read.HUNCH_MONGOD,
    cluster: read.SOLANA_CLUSTER,
    rpcUrl: read.SOLANA_RPC_URL ?? PUBLIC_NODES[read.SOLANA_CLUSTER],
    nodeLimits: { callsPerSecond, callsPerMonth },
    treasuryKeyFile: read.HUNCH_TREASURY_KEY_FILE,
    coldAddress: read.HUNCH_COLD_ADDRESS ?? null,
    hotLimit: read.HUNCH_HOT_LIMIT,
    coldWaitSeconds: read.HUNCH_COLD_WAIT_SECONDS ?? (isPractice ? 0 : DAY_SECONDS),
    houseAddress: read.HUNCH_HOUSE_ADDRESS ?? null,
    houseLimits: { pools, rewards, credits },
    sessionSecret: read.HUNCH_SESSION_SECRET,
    publicUrl: read.HUNCH_PUBLIC_URL,
    smtpUrl: read.HUNCH_SMTP_URL,
    mailFrom: read.HUNCH_MAIL_FROM,
    withdrawalReviewAbove: reviewAbove,
    withdrawalsPerDay: read.HUNCH_WITHDRAWALS_PER_DAY,
    newWalletWaitSeconds: read.HUNCH_NEW_WALLET_WAIT_SECONDS ?? (isPractice ? 0 : DAY_SECONDS),
    tokenAccountFee: read.HUNCH_TOKEN_ACCOUNT_FEE,
    demo,
    rateLimits: read.HUNCH_RATE_LIMITS,
    disputeSeconds: read.HUNCH_DISPUTE_SECONDS,
    liquidityNoticeSeconds: read.HUNCH_LIQUIDITY_NOTICE_SECONDS ?? (isPractice ? 0 : DAY_SECONDS),
    rulingSeconds: read.HUNCH_RULING_SECONDS ?? (isPractice ? 0 : 3_600),
    stopHoldSeconds: read.HUNCH_STOP_HOLD_SECONDS,
    marketCreators: read.HUNCH_MARKET_CREATORS,
    sportsFeedUrl: read.HUNCH_SPORTS_FEED_URL,
    leagues: read.HUNCH_LEAGUES,
    priceCoins: read.HUNCH_PRICE_MARKETS ?? (demo && simulatesPrices ? DEMO_COINS : []),
    priceSourceUrls: simulatesPrices
      ? null
      : { coinbase: coinbase ?? COINBASE_API, kraken: kraken ?? KRAKEN_API },
    trustedProxies: read.HUNCH_TRUSTED_PROXIES,
    countryHeader: read.HUNCH_COUNTRY_HEADER,
    blockedCountries: read.HUNCH_BLOCKED_COUNTRIES,
    socialUrl: read.HUNCH_SOCIAL_URL ?? null,
    onRampUrl: read.HUNCH_ONRAMP_URL ?? null,
    moonPay: key && secret ? { key, secret } : null,
    pagesDir: read.HUNCH_PAGES_DIR,
    logLevel: read.HUNCH_LOG_LEVEL,
    metricsPort: read.HUNCH_METRICS_PORT,
    metricsHost: read.HUNCH_METRICS_HOST,
    drainSeconds: read.HUNCH_DRAIN_SECONDS,
  };
}
