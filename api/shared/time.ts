/** Milliseconds since 1970. */
export type Time = number;

// In milliseconds, as every time in Hunch is.
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

export const startOfUtcDay = (time: Time): Time => Math.floor(time / DAY) * DAY;

export const toIso = (time: Time): string => new Date(time).toISOString();

/** Such as `2027-01-05 17:00 UTC`: an e-mail does not know its reader's time zone. */
export function inUtc(time: Time): string {
  return `${toIso(time).slice(0, 16).replace('T', ' ')} UTC`;
}

export const toIsoOrNull = (time: Time | null | undefined): string | null =>
  time === null || time === undefined ? null : toIso(time);
