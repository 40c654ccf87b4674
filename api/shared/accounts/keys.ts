/** `trade` includes `read`. */
export const KEY_SCOPES = ['read', 'trade'] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

/** Begins every API key, so that people and secret scanners know one when they see it. */
export const KEY_PREFIX = 'hunch_';
export const MAX_KEYS = 100;
