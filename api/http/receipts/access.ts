// Who may read a receipt, and when it hands over the session that its write began.
import type { Context } from 'koa';
import { MINUTE } from '../../shared/time.ts';
import type { Receipt } from './store.ts';

/** After this, whoever lost the answer that held their new cookie logs in again. */
export const HANDOVER_MS = 10 * MINUTE;

export interface Asker {
  /** Null for a visitor, and once the session has ended. */
  userId: string | null;
  /** The session that the cookie names, even if it has ended. */
  sessionId: string | null;
}

/** A change of password ends the session that sent it. Only that session is given the new one. */
export function isOwedSession(receipt: Receipt, asker: Asker, now: number): boolean {
  return (
    Boolean(receipt.answer?.cookies.length) &&
    asker.sessionId === (receipt.sessionId ?? null) &&
    now - receipt.createdAt.getTime() <= HANDOVER_MS
  );
}

/** A visitor's write is known by its key alone. */
export function mayRead(receipt: Receipt, asker: Asker, now: number): boolean {
  return !receipt.userId || receipt.userId === asker.userId || isOwedSession(receipt, asker, now);
}

export function handOverSession(ctx: Context, receipt: Receipt, asker: Asker, now: number): void {
  if (receipt.answer && isOwedSession(receipt, asker, now)) {
    ctx.set('Set-Cookie', receipt.answer.cookies);
  }
}
