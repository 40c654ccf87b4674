// The host's accounts: what the server counts and the console shows.
import { RESOLVERS } from './markets/resolvers.ts';

export const BUSINESS_RANGES = ['30d', '90d', '12m'] as const;
export type BusinessRange = (typeof BUSINESS_RANGES)[number];

/** A market's kind is its resolver. `none` is for money that belongs to no market. */
export const MARKET_KINDS = [...RESOLVERS, 'none'] as const;
export type MarketKind = (typeof MARKET_KINDS)[number];

export const BUSINESS_PATH = '/operator?tab=business';
