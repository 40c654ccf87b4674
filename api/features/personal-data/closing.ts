import { timelineIn, type Command } from '../../ledger/index.ts';
import { newId } from '../../platform/ids.ts';
import { FREEZE_REASONS } from '../../shared/controls.ts';
import { HunchError, refuse } from '../../shared/errors.ts';
import { invariant } from '../../shared/invariant.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import {
  abandonClosing,
  beginClosing,
  controlRows,
  controls,
  freezeIn,
  isClosed,
  isStillClosing,
  markClosed,
  ownLimitsEnd,
  takeWithdrawOnly,
  withdrawalHoldIn,
  type ControlRow,
} from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { forfeitToHouse } from '../house/index.ts';
import {
  alertOwner,
  ensureHouseUser,
  requireFirstFactor,
  type SignedInCall,
} from '../identity/index.ts';
import { erase } from './erasure.ts';
import { findObstacles, isForfeitable } from './obstacles.ts';

const CHANGED = refuse('cannot_close', 'The account changed while it was being closed. Try again.');

/** For an account that was seen to hold nothing but cash, after this attempt had begun. */
export function finishClosing(
  accountId: string,
  attempt: string,
  forfeit: Micros,
): Command<ControlRow> {
  const own = `cash:${accountId}` as const;
  return {
    kind: 'close_account',
    needs: { balances: [own], rows: controlRows(accountId) },
    decide(draft) {
      const control = draft.get(controls, accountId);
      invariant(control, 'closing has begun');
      if (isClosed(draft, accountId)) return control;
      // The books may be missing some of its money.
      const freeze = freezeIn(draft);
      if (freeze) return refuse('withdrawals_halted', FREEZE_REASONS[freeze.cause]);
      const isRestricted = control.stopped || withdrawalHoldIn(draft, accountId) !== null;
      if (isRestricted || !isStillClosing(draft, accountId, attempt)) return CHANGED;

      const cash = draft.balance(own);
      if (cash > forfeit || !isForfeitable(cash)) {
        const way = isForfeitable(cash)
          ? 'Withdraw it, or agree to give it up'
          : 'Withdraw all of it';
        return refuse('cannot_close', `You have $${toDecimal(cash)} of cash. ${way}.`);
      }
      if (cash > 0n) forfeitToHouse(draft, accountId, cash);
      takeWithdrawOnly(draft, accountId, cash);
      markClosed(draft, accountId, ownLimitsEnd(control, timelineIn(draft)));
      return draft.get(controls, accountId) ?? control;
    },
  };
}

async function requireNoObstacles(deps: Deps, accountId: string): Promise<void> {
  const obstacles = await findObstacles(deps, accountId);
  if (obstacles.length === 0) return;
  const told = obstacles.map(({ problem, remedy }) => `${problem} ${remedy}`);
  throw new HunchError('cannot_close', told.join(' '));
}

async function closeInLedger(deps: Deps, accountId: string, forfeit: Micros): Promise<ControlRow> {
  const { ledger } = deps;
  const attempt = newId();
  await ledger.submit(beginClosing(accountId, attempt));
  try {
    await requireNoObstacles(deps, accountId);
    return await ledger.submit(finishClosing(accountId, attempt, forfeit));
  } catch (error) {
    await ledger.submit(abandonClosing(accountId, attempt));
    throw error;
  }
}

export async function closeAccount(
  deps: Deps,
  call: SignedInCall<{ forfeit?: Micros | undefined }>,
): Promise<null> {
  const { id: accountId } = call.user;
  const { forfeit = 0n } = call.input;
  const { requireSecondFactor } = await requireFirstFactor(deps, call);
  await requireNoObstacles(deps, accountId);
  await requireSecondFactor();
  if (forfeit > 0n) await ensureHouseUser(deps);

  const closed = await closeInLedger(deps, accountId, forfeit);
  await alertOwner(deps, accountId, {
    title: 'Your account was closed',
    body: 'Nobody can sign in to it again. Send nothing more to its deposit address.',
    ifNotYou: 'If this was not you, tell whoever runs the site:',
    path: '/',
  });
  await call.session.end();
  await erase(deps, closed).catch((error: unknown) => {
    deps.log.warn({ err: error, accountId }, 'A closed account is left for the job to erase');
  });
  return null;
}
