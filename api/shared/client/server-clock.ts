// A device's clock can be hours out, and everything that Hunch dates is dated by the server's.
import type { Time } from '../time.ts';

/** The `Date` header drops the milliseconds. */
const HEADER_RESOLUTION_MS = 1_000;

let offsetMs = 0;
const listeners = new Set<() => void>();

/** The time on the server, as far as its answers have told it. */
export const serverNow = (): Time => Date.now() + offsetMs;

export const clockOffset = (): number => offsetMs;

export function setClockOffset(ms: number): void {
  offsetMs = ms;
  for (const listener of listeners) listener();
}

export function onClockChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/**
 * Takes the `Date` header of an answer that has just come. It was written at some moment since the
 * request left, so it only bounds the offset, and a slow answer cannot spoil a good one.
 */
export function noteServerDate(header: string | null, sentAt: Time): void {
  const date = Date.parse(header ?? '');
  const least = date - Date.now();
  const most = date + HEADER_RESOLUTION_MS - sentAt;
  if (offsetMs >= least && offsetMs <= most) return;
  if (least <= most) setClockOffset(least <= 0 && most >= 0 ? 0 : Math.round((least + most) / 2));
}
