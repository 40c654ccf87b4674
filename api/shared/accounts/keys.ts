import { ONE } from '../money.ts';

/** The others each include `read`, and nothing more. */
export const KEY_SCOPES = ['read', 'trade', 'create'] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

/** Begins every API key, so that people and secret scanners know one when they see it. */
export const KEY_PREFIX = 'hunch_';
export const MAX_KEYS = 100;
/** What a `create` key may put into new markets in 24 hours, unless its maker says otherwise. */
export const DEFAULT_DAILY_LIMIT = 1_000n * ONE;
