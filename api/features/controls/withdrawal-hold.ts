// An operator's hold on an account's withdrawals. It always has an end, and lapses by itself.
import type { Command, LedgerView } from '../../ledger/index.ts';
import { HunchError } from '../../shared/errors.ts';
import { HOUR, type Time } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { getUser, HOLDS_JOB } from '../identity/index.ts';
import { asOperator } from './operator-log.ts';
import { controls, type ControlRow } from './tables.ts';

interface OnAccount {
  accountId: string;
  reason: string;
}

function holdEndOf(control: ControlRow | null | undefined, now: Time): Time | null {
  const until = control?.withdrawalsHeldUntil ?? 0;
  return until > now ? until : null;
}

/** When the hold ends, or null for none. The command needs the account's `ownControl`. */
export function withdrawalHoldIn(view: LedgerView, accountId: string): Time | null {
  return holdEndOf(view.get(controls, accountId), view.now);
}

export async function readWithdrawalHold(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  accountId: string,
): Promise<Time | null> {
  return holdEndOf(await controls.model(db).findById(accountId).lean(), now());
}

export function heldAccounts({ db, now }: Deps): Promise<string[]> {
  return controls
    .model(db)
    .distinct('_id', { withdrawalsHeldUntil: { $gt: now() } })
    .exec();
}

/** An operator who could shorten a hold on their own account could not be contained by another. */
async function setHold(
  deps: Deps,
  operatorId: string,
  { accountId, reason }: OnAccount,
  hours: number | null,
): Promise<void> {
  await getUser(deps.db, accountId);
  if (accountId === operatorId) {
    throw new HunchError('forbidden', 'Only another operator can change a hold on your account.');
  }
  const action = hours === null ? 'release_withdrawals' : 'hold_withdrawals';
  const command: Command<Time | null> = {
    kind: action,
    needs: {},
    decide(draft) {
      const withdrawalsHeldUntil = hours === null ? null : draft.now + hours * HOUR;
      draft.update(controls, accountId, { withdrawalsHeldUntil });
      return withdrawalsHeldUntil;
    },
  };
  const entry = { action, target: accountId, accountId, reason };
  await deps.ledger.submit(
    asOperator(operatorId, (until) => ({ ...entry, ...(until !== null && { until }) }), command),
  );
  deps.wake(HOLDS_JOB);
}

/** Replaces any hold before it. */
export function holdWithdrawals(
  deps: Deps,
  operatorId: string,
  input: OnAccount & { hours: number },
): Promise<void> {
  return setHold(deps, operatorId, input, input.hours);
}

export function releaseWithdrawals(
  deps: Deps,
  operatorId: string,
  input: OnAccount,
): Promise<void> {
  return setHold(deps, operatorId, input, null);
}
