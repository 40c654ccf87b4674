// Hunch's own stop on trading and withdrawals, for when its books and the chain disagree.
import type { Connection } from 'mongoose';
import {
  rowKey,
  setInterrupted,
  type Command,
  type Draft,
  type LedgerView,
} from '../../ledger/index.ts';
import type { FreezeCause } from '../../shared/controls.ts';
import { controls, EVERYONE, type Freeze } from './tables.ts';

/** What a command that reads or changes the freeze needs. */
export const FREEZE_ROW = rowKey(controls, EVERYONE);

export function freezeIn(view: LedgerView): Freeze | null {
  return view.get(controls, EVERYONE)?.freeze ?? null;
}

export async function readFreeze(db: Connection): Promise<Freeze | null> {
  return (await controls.model(db).findById(EVERYONE).lean())?.freeze ?? null;
}

function setFreeze(draft: Draft, freeze: Freeze | null): void {
  const stopped = draft.get(controls, EVERYONE)?.stopped ?? false;
  draft.update(controls, EVERYONE, { stopped, freeze });
  setInterrupted(draft, 'freeze', freeze !== null);
}

/** A shortfall outranks a restore, because only an operator may end it. */
export function imposeFreeze(draft: Draft, cause: FreezeCause): void {
  const standing = freezeIn(draft);
  setFreeze(draft, {
    cause: standing?.cause === 'shortfall' ? 'shortfall' : cause,
    since: standing?.since ?? draft.now,
    revision: draft.nextId(),
  });
}

export function freeze(cause: FreezeCause): Command<null> {
  return {
    kind: 'freeze',
    needs: { rows: [FREEZE_ROW] },
    decide(draft) {
      imposeFreeze(draft, cause);
      return null;
    },
  };
}

/** False, and nothing done, if more has come to light since its caller looked. */
export function liftFreeze(draft: Draft, seen: Freeze): boolean {
  if (freezeIn(draft)?.revision !== seen.revision) return false;
  setFreeze(draft, null);
  return true;
}
