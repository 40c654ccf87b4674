// The timer is a row of the ledger, so its renewals and its cancels are decided in one order,
// whichever processes they come through.
import {
  forEachOpenOrder,
  transitions,
  type ExchangeCommand,
  type OpenOrder,
} from '../../exchange/index.ts';
import { rowKey } from '../../ledger/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import type { DeadManView } from '../../shared/endpoints/programs.ts';
import { toIso, type Time } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { timers, type TimerRow } from './tables.ts';

export const DEAD_MAN_JOB = 'dead-man';

/** Each holds up to 250 places in the writer's queue while it fires. */
const TIMERS_AT_ONCE = 8;

const neverSet = (_id: string): TimerRow => ({
  _id,
  firesAt: null,
  firing: false,
  lastFiredAt: null,
});

/** Sets the fields that `change` gives, if any, and answers with the timer as it then stands. */
function changeTimer(
  kind: string,
  accountId: string,
  change: (timer: TimerRow, now: Time) => Partial<TimerRow> | undefined,
): ExchangeCommand<TimerRow> {
  return {
    kind,
    needs: { rows: [rowKey(timers, accountId)] },
    decide(draft) {
      const before = draft.get(timers, accountId) ?? neverSet(accountId);
      const changed = change(before, draft.now);
      const { _id, ...fields } = { ...before, ...changed };
      if (changed) draft.update(timers, _id, fields);
      return { _id, ...fields };
    },
  };
}

function tripped({ firesAt, firing }: TimerRow, now: Time): Partial<TimerRow> | undefined {
  const hasRunOut = !firing && firesAt !== null && firesAt <= now;
  return hasRunOut ? { firing: true, lastFiredAt: now } : undefined;
}

/** False once another process has finished the firing that `seen` was part of. */
const isSameFiring = (timer: TimerRow | undefined, seen: TimerRow): boolean =>
  timer?.firing === true && timer.lastFiredAt === seen.lastFiredAt;

function cancelWhileFiring(seen: TimerRow, { marketId, id }: OpenOrder): ExchangeCommand<null> {
  return {
    kind: 'cancel_by_dead_man',
    needs: { markets: [marketId], rows: [rowKey(timers, seen._id)] },
    decide(draft) {
      if (!isSameFiring(draft.get(timers, seen._id), seen)) return null;
      const market = draft.market(marketId);
      if (market) transitions.cancel(market, seen._id, id, 'expired');
      return null;
    },
  };
}

async function finishFiring(deps: Deps, seen: TimerRow): Promise<void> {
  await forEachOpenOrder(deps, { accountId: seen._id }, (order) => cancelWhileFiring(seen, order));
  await deps.ledger.submit(
    changeTimer('finish_dead_man', seen._id, (timer) =>
      isSameFiring(timer, seen) ? { firing: false, firesAt: null } : undefined,
    ),
  );
}

function present({ firesAt, lastFiredAt }: TimerRow): DeadManView {
  return {
    firesAt: firesAt === null ? null : toIso(firesAt),
    lastFiredAt: lastFiredAt === null ? null : toIso(lastFiredAt),
  };
}

export async function getDeadMan({ db }: Deps, accountId: string): Promise<DeadManView> {
  return present((await timers.model(db).findById(accountId).lean()) ?? neverSet(accountId));
}

/**
 * Starts or renews the timer, or with no seconds turns it off. A timer that has run out fires
 * first, so that what a late call finds never depends on when the job last looked.
 */
export async function setDeadMan(
  deps: Deps,
  accountId: string,
  seconds?: number,
): Promise<DeadManView> {
  const set = changeTimer('set_dead_man', accountId, (timer, now) => {
    const firesAt = seconds === undefined ? null : now + seconds * 1_000;
    if (timer.firing || (firesAt === null && timer.firesAt === null)) return undefined;
    return tripped(timer, now) ?? { firesAt };
  });
  for (;;) {
    const timer = await deps.ledger.submit(set);
    if (!timer.firing) return present(timer);
    await finishFiring(deps, timer);
  }
}

export function deadManJob(deps: Deps): Job {
  const { db, ledger, now } = deps;

  async function fire(accountId: string): Promise<void> {
    const timer = await ledger.submit(changeTimer('trip_dead_man', accountId, tripped));
    if (timer.firing) await finishFiring(deps, timer);
  }

  return {
    name: DEAD_MAN_JOB,
    everyMs: 500,
    async run(stopping) {
      while (!stopping.aborted) {
        const due = await timers
          .model(db)
          .find({ firesAt: { $lte: now() } }, { _id: 1 })
          .sort({ firesAt: 1 })
          .limit(TIMERS_AT_ONCE)
          .lean();
        await Promise.all(due.map(({ _id }) => fire(_id)));
        if (due.length < TIMERS_AT_ONCE) return;
      }
    },
  };
}
