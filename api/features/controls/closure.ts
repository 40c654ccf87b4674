// The ledger's side of closing an account. A command cannot list an account's holdings, so closing
// takes two: the first stops its spending, it is then seen to be empty, and the second closes it.
// Whatever arrives between them stays in its cash, where the second finds it.
import type { Connection } from 'mongoose';
import { rowKey, type Command, type Draft, type LedgerView } from '../../ledger/index.ts';
import { refuse, type Refusal } from '../../shared/errors.ts';
import { MINUTE, type Time } from '../../shared/time.ts';
import { controls, type ControlRow } from './tables.ts';

const ATTEMPT_MS = MINUTE;

/** These need the account's `ownControl`. */
export function isClosed(view: LedgerView, accountId: string): boolean {
  return view.get(controls, accountId)?.closedAt !== undefined;
}

export function closureRefusal(view: LedgerView, accountId: string): Refusal | undefined {
  if (isClosed(view, accountId)) return refuse('account_closed', 'This account is closed.');
  const until = view.get(controls, accountId)?.closing?.until ?? 0;
  return until > view.now ? refuse('account_closed', 'This account is being closed.') : undefined;
}

export function beginClosing(accountId: string, id: string): Command<null> {
  return {
    kind: 'begin_closing',
    idempotency: { key: `closing:${id}`, request: {} },
    needs: {},
    decide(draft) {
      draft.update(controls, accountId, { closing: { id, until: draft.now + ATTEMPT_MS } });
      return null;
    },
  };
}

export function abandonClosing(accountId: string, id: string): Command<null> {
  return {
    kind: 'abandon_closing',
    needs: { rows: [rowKey(controls, accountId)] },
    decide(draft) {
      const isOwn = draft.get(controls, accountId)?.closing?.id === id;
      if (isOwn) draft.update(controls, accountId, { closing: null });
      return null;
    },
  };
}

/** Whether spending has been stopped ever since this attempt began, even by a clock that is ahead. */
export function isStillClosing(view: LedgerView, accountId: string, id: string): boolean {
  const closing = view.get(controls, accountId)?.closing;
  return closing?.id === id && view.now < closing.until - ATTEMPT_MS / 2;
}

export function markClosed(draft: Draft, accountId: string, reservedUntil: Time | null): void {
  const { now } = draft;
  draft.update(controls, accountId, { closing: null, closedAt: now, reservedUntil, eraseAt: now });
}

export function scheduleErasure(accountId: string, eraseAt: Time | null): Command<null> {
  return {
    kind: 'schedule_erasure',
    needs: {},
    decide(draft) {
      draft.update(controls, accountId, { eraseAt });
      return null;
    },
  };
}

export function dueForErasure(db: Connection, now: Time, limit: number): Promise<ControlRow[]> {
  // Only what is durable, since an erasure cannot be taken back.
  const due = controls.model(db).find({ eraseAt: { $lte: now } });
  return due.readConcern('majority').limit(limit).lean().exec();
}
