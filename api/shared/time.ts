/** Milliseconds since 1970. */
export type Time = number;

// In milliseconds, as every time in Hunch is.
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;
