import type { Command, Draft, Needs } from '../../ledger/index.ts';
import { newId } from '../../platform/ids.ts';
import { isRefusal } from '../../shared/errors.ts';
import { operatorActions, type OperatorAction } from './tables.ts';

export function recordAction(draft: Draft, operatorId: string, action: OperatorAction): void {
  draft.insert(operatorActions, {
    _id: draft.nextId(),
    operatorId,
    ...action,
    createdAt: draft.now,
  });
}

/** Logs the action in the command's own batch, so the hash chain covers it and none goes unlogged. */
export function asOperator<Answer, N extends Needs, D extends Draft>(
  operatorId: string,
  action: OperatorAction | ((answer: Answer) => OperatorAction),
  command: Command<Answer, N, D>,
): Command<Answer, N, D> {
  return {
    ...command,
    idempotency: command.idempotency ?? { key: `operator:${newId()}`, request: {} },
    decide(draft) {
      const answer = command.decide(draft);
      if (!isRefusal(answer)) {
        recordAction(draft, operatorId, typeof action === 'function' ? action(answer) : action);
      }
      return answer;
    },
  };
}

/** For an action outside the ledger. Submit this first, so that a crash leaves nothing unlogged. */
export function logAction(operatorId: string, action: OperatorAction): Command<null> {
  return asOperator(operatorId, action, { kind: action.action, needs: {}, decide: () => null });
}
