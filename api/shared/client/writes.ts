import { DAY } from '../time.ts';

export const IDEMPOTENCY_HEADER = 'Idempotency-Key';
/** How long the server knows a key. After that it cannot tell a write from one that never came. */
export const RECEIPT_LIFETIME_MS = 7 * DAY;

/** A write that has no answer of Hunch's to show. The message is meant for the trader. */
export class WriteError extends Error {
  override name = 'WriteError';
}
