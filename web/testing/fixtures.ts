// Plain answers of the API, to be changed where a test cares.
import { STANDARD_LOOK } from '#shared/venue/look';
import { DEFAULT_CATEGORIES } from '#shared/markets/categories';
import { DAY } from '#shared/time';
import type { MarketView, OutcomeView, PositionView, SiteView, UserView } from '#shared/views';

export const inDays = (days: number): string => new Date(Date.now() + days * DAY).toISOString();

export function aUser(changes: Partial<UserView> = {}): UserView {
  return {
    id: 'user-1',
    email: 'trader@example.com',
    emailVerified: true,
    twoFactor: null,
    passkeys: 0,
    firstName: null,
    lastName: null,
    handle: 'trader',
    role: 'trader',
    publicProfile: false,
    depositReference: 'reference-1',
    wallets: [],
    ...changes,
  };
}

export function aSite(changes: Partial<SiteView> = {}): SiteView {
  return {
    cluster: 'localnet',
    socialUrl: null,
    onRampUrl: null,
    onRamp: null,
    signUp: 'open',
    marketCreators: 'everyone',
    categories: [...DEFAULT_CATEGORIES],
    priceCoins: [],
    disputeSeconds: 86_400,
    rulingSeconds: 0,
    feeRate: '0',
    highestFeeRate: '0',
    rewards: { making: false, referrals: false },
    liquidityNoticeSeconds: 86_400,
    stopHoldSeconds: 30,
    mail: 'printed',
    mailDelayed: false,
    withdrawalReviewAbove: null,
    tradingHalted: false,
    freeze: null,
    passkeyOrigin: null,
    blockedCountry: null,
    ...STANDARD_LOOK,
    ...changes,
  };
}

/** From names and their probabilities. An outcome's id is its name in lower case. */
export function outcomesAt(odds: Record<string, string>): OutcomeView[] {
  return Object.entries(odds).map(([name, probability]) => ({
    id: name.toLowerCase(),
    name,
    probability,
    openingProbability: probability,
  }));
}

export function aMarket(changes: Partial<MarketView> = {}): MarketView {
  const { slug, name, emoji } = DEFAULT_CATEGORIES[0]!;
  return {
    id: 'market-1',
    title: 'Will the ferry sail?',
    description: '',
    rules: 'Yes if the ferry leaves the harbour.',
    status: 'active',
    endDate: inDays(30),
    createdAt: inDays(-1),
    category: { slug, name, emoji },
    imageUrl: null,
    tags: [],
    creator: { handle: 'house', demo: false },
    volume: '0',
    liquidity: '100',
    liquidityParameter: '144.269504',
    providerCount: 1,
    departures: [],
    feeRate: '0',
    seq: 0,
    outcomes: outcomesAt({ Yes: '0.5', No: '0.5' }),
    resolver: 'creator',
    halted: false,
    awaitsFeed: false,
    review: null,
    hidden: false,
    version: 1,
    rulesLocked: false,
    clarifications: [],
    proposal: null,
    resolution: null,
    ...changes,
  };
}

/** 100 shares of Yes in `aMarket()`. */
export function aPosition(changes: Partial<PositionView> = {}): PositionView {
  const { id, title, status, endDate } = aMarket();
  return {
    id: 'position-1',
    marketId: id,
    market: { id, title, status, outcomeCount: 2, endDate },
    outcomeId: 'yes',
    outcome: { id: 'yes', name: 'Yes', probability: '0.5' },
    position: 'yes',
    amount: '50',
    shares: '100',
    reservedShares: '0',
    pricePerShare: '0.5',
    currentValue: '50',
    exitValue: '50',
    realizedPnl: '0',
    status: 'active',
    payout: null,
    createdAt: inDays(-1),
    settledAt: null,
    ...changes,
  };
}
