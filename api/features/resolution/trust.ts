// An operator's mark on a creator, whose results then need no acceptance.
import type { Connection } from 'mongoose';
import { rowKey, type Command, type LedgerView, type RowKey } from '../../ledger/index.ts';
import { asOperator, controls } from '../controls/index.ts';
import { trustMarks } from './tables.ts';

/** What a command that asks `isTrustedIn` needs. */
export function trustRows(creatorId: string): RowKey[] {
  return [rowKey(trustMarks, creatorId), rowKey(controls, creatorId)];
}

/** A mark counts for nothing while its account is suspended. */
export function isTrustedIn(view: LedgerView, creatorId: string): boolean {
  const isMarked = view.get(trustMarks, creatorId)?.trusted ?? false;
  return isMarked && !view.get(controls, creatorId)?.stopped;
}

export async function trustedAmong(db: Connection, creatorIds: string[]): Promise<Set<string>> {
  if (creatorIds.length === 0) return new Set();
  const _id = { $in: creatorIds };
  const marked = await trustMarks.model(db).distinct('_id', { _id, trusted: true });
  const suspended = await controls.model(db).distinct('_id', { _id, stopped: true });
  return new Set(marked.filter((id) => !suspended.includes(id)));
}

/**
 * A mark covers the proposals made after it, since holders were told that earlier ones could not
 * pay without them. Its removal covers those that stand too.
 */
export function setTrusted(
  operatorId: string,
  { accountId, reason }: { accountId: string; reason: string },
  trusted: boolean,
): Command<null> {
  const action = trusted ? 'trust_creator' : 'distrust_creator';
  return asOperator(
    operatorId,
    { action, target: accountId, accountId, reason },
    {
      kind: action,
      needs: { rows: [rowKey(trustMarks, accountId)] },
      decide(draft) {
        draft.update(trustMarks, accountId, { trusted });
        return null;
      },
    },
  );
}
