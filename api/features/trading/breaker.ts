// The fill that trips a breaker cancels its owner's orders in that market, and freezes those in every
// other. Here the frozen ones are cancelled, and the owner is told.
import {
  breakers,
  forEachOpenOrder,
  hasTripped,
  recentlyFilled,
  transitions,
  type BreakerRow,
  type ExchangeCommand,
  type ExchangeDraft,
  type OpenOrder,
} from '../../exchange/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import type { BreakerView } from '../../shared/endpoints/programs.ts';
import { formatDollars } from '../../shared/format.ts';
import { invariant } from '../../shared/invariant.ts';
import { toDecimal } from '../../shared/money.ts';
import { MINUTE, toIso, type Time } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { followLedger, notify, type NewNotice } from '../notifications/index.ts';

/** Each holds up to 250 places in the writer's queue while it is cleared. */
const BREAKERS_AT_ONCE = 8;
const NOTICES_AT_ONCE = 500;
/** A program's trips within this time share a notice. */
const GROUP_MS = 15 * MINUTE;

type BreakerLimit = Pick<BreakerRow, 'amount' | 'seconds'>;

/** Nothing once another process has finished with the trip that `seen` shows. */
function stillClearing(draft: ExchangeDraft, seen: BreakerRow): BreakerRow | undefined {
  const breaker = draft.breakers.get(seen._id);
  const isSame = breaker?.state === 'clearing' && breaker.lastTrip?.id === seen.lastTrip?.id;
  return isSame ? breaker : undefined;
}

export function cancelFrozen(seen: BreakerRow, { marketId, id }: OpenOrder): ExchangeCommand<null> {
  return {
    kind: 'cancel_by_breaker',
    needs: { markets: [marketId] },
    decide(draft) {
      const market = stillClearing(draft, seen) && draft.market(marketId);
      if (market) transitions.cancel(market, seen._id, id, 'breaker');
      return null;
    },
  };
}

export function finishClearing(seen: BreakerRow): ExchangeCommand<null> {
  return {
    kind: 'finish_breaker',
    needs: {},
    decide(draft) {
      const breaker = stillClearing(draft, seen);
      if (breaker) draft.breakers.put({ ...breaker, state: 'tripped' });
      return null;
    },
  };
}

/**
 * Arms a breaker, or with no limit turns it off, and answers with it as it then stands. One that is
 * armed keeps its count, so a repeat forgets no fill. One that is clearing is left as it is.
 */
export function changeBreaker(
  accountId: string,
  limit?: BreakerLimit,
): ExchangeCommand<BreakerRow | null> {
  return {
    kind: 'set_breaker',
    needs: {},
    decide({ breakers: all }) {
      const before = all.get(accountId);
      if (before?.state === 'clearing') return before;
      if (limit) {
        const fills = before?.state === 'armed' ? before.fills : [];
        const lastTrip = before?.lastTrip ?? null;
        all.put({ _id: accountId, state: 'armed', ...limit, fills, lastTrip });
      } else if (before) {
        all.put({ ...before, state: 'off', fills: [] });
      }
      return all.get(accountId) ?? null;
    },
  };
}

async function clear(deps: Deps, seen: BreakerRow): Promise<void> {
  await forEachOpenOrder(deps, { accountId: seen._id }, (order) => cancelFrozen(seen, order));
  await deps.ledger.submit(finishClearing(seen));
}

function present(breaker: BreakerRow | null, now: Time): BreakerView {
  if (!breaker || breaker.state === 'off') {
    return { status: 'off', amount: null, seconds: null, filled: '0', trippedAt: null };
  }
  const trip = hasTripped(breaker) ? breaker.lastTrip : null;
  return {
    status: trip ? 'tripped' : 'armed',
    amount: toDecimal(breaker.amount),
    seconds: breaker.seconds,
    filled: toDecimal(trip?.filled ?? recentlyFilled(breaker, now)),
    trippedAt: trip && toIso(trip.at),
  };
}

export async function getBreaker({ db, now }: Deps, accountId: string): Promise<BreakerView> {
  return present(await breakers.model(db).findById(accountId).lean(), now());
}

/** Frozen orders are cancelled first, so that arming again never brings one back. */
export async function setBreaker(
  deps: Deps,
  accountId: string,
  limit?: BreakerLimit,
): Promise<BreakerView> {
  for (;;) {
    const breaker = await deps.ledger.submit(changeBreaker(accountId, limit));
    if (breaker?.state !== 'clearing') return present(breaker, deps.now());
    await clear(deps, breaker);
  }
}

function clearingJob(deps: Deps): Job {
  return {
    name: 'breakers',
    everyMs: 500,
    async run(stopping) {
      while (!stopping.aborted) {
        const due = await breakers
          .model(deps.db)
          .find({ state: 'clearing' })
          .limit(BREAKERS_AT_ONCE)
          .lean();
        await Promise.all(due.map((breaker) => clear(deps, breaker)));
        if (due.length < BREAKERS_AT_ONCE) return;
      }
    },
  };
}

function noticeOf({ _id: accountId, lastTrip }: BreakerRow): NewNotice {
  invariant(lastTrip, 'only a breaker that has tripped is told of');
  return {
    accountId,
    kind: 'stop',
    key: `breaker:${Math.floor(lastTrip.at / GROUP_MS)}`,
    revises: true,
    title: 'Breaker tripped',
    body: `Your resting orders filled for ${formatDollars(lastTrip.filled)}, so all that were left are cancelled. Arm it again to rest new ones.`,
    path: '/portfolio?tab=orders',
  };
}

function noticesJob(deps: Deps): Job {
  return followLedger(deps, {
    name: 'breaker-notices',
    concerns: ({ table, fields }) => table === breakers.name && hasTripped(fields as BreakerRow),
    async tell(after, session) {
      const tripped = await breakers
        .model(deps.db)
        .find({ 'lastTrip.id': { $gt: after } }, null, { session })
        .sort('lastTrip.id')
        .limit(NOTICES_AT_ONCE)
        .lean();
      await notify(deps, tripped.map(noticeOf), session);
      const position = tripped.at(-1)?.lastTrip?.id ?? after;
      return { position, more: tripped.length === NOTICES_AT_ONCE };
    },
  });
}

export const breakerJobs = (deps: Deps): Job[] => [clearingJob(deps), noticesJob(deps)];
