import { orders } from '../../exchange/index.ts';
import type { Command } from '../../ledger/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import { DAY } from '../../shared/time.ts';
import { refuseField } from '../../shared/errors.ts';
import { alertOwner, inUtc } from '../identity/index.ts';
import type { Deps } from '../deps.ts';
import { controls, ownControl } from '../oversight/index.ts';
import { cancelOrder } from '../trading/index.ts';

const ORDERS_AT_ONCE = 250;

export function excludeUntil(accountId: string, until: number): Command<null> {
  return {
    kind: 'exclude_self',
    needs: { rows: [ownControl(accountId)] },
    decide(draft) {
      const { excludedUntil = 0 } = draft.get(controls, accountId) ?? {};
      if (until < excludedUntil) {
        const message = `You are excluded until ${inUtc(excludedUntil)}, which cannot be shortened.`;
        return refuseField('days', message);
      }
      draft.update(controls, accountId, { excludedUntil: until, hasBuysToCancel: true });
      return null;
    },
  };
}

function noteBuysCancelled(accountId: string): Command<null> {
  return {
    kind: 'note_buys_cancelled',
    needs: {},
    decide(draft) {
      draft.update(controls, accountId, { hasBuysToCancel: false });
      return null;
    },
  };
}

async function cancelRestingBuys({ db, ledger }: Deps, accountId: string): Promise<void> {
  const buys = { accountId, status: 'open', side: 'buy' } as const;
  let resting;
  do {
    resting = await orders.model(db).find(buys).limit(ORDERS_AT_ONCE).lean();
    await Promise.all(
      resting.map(({ marketId, id }) => ledger.submit(cancelOrder(accountId, marketId, id))),
    );
  } while (resting.length === ORDERS_AT_ONCE);
  await ledger.submit(noteBuysCancelled(accountId));
}

/** The exclusion comes first, so that no new buy can rest behind the cancelling. */
export async function excludeSelf(deps: Deps, accountId: string, days: number): Promise<void> {
  const until = deps.now() + days * DAY;
  await deps.ledger.submit(excludeUntil(accountId, until));
  await cancelRestingBuys(deps, accountId);
  await alertOwner(deps, accountId, {
    title: 'Your break from trading has begun',
    body: `You cannot buy or create markets until ${inUtc(until)}. You can still sell and withdraw.`,
    path: '/settings/limits',
  });
}

/** Finishes the work of a process that died between an exclusion and its cancelling. */
export function excludedBuysJob(deps: Deps): Job {
  return {
    name: 'cancel-excluded-buys',
    everyMs: 10_000,
    async run(stopping) {
      const unfinished = await controls.model(deps.db).distinct('_id', { hasBuysToCancel: true });
      for (const accountId of unfinished) {
        if (stopping.aborted) return;
        await cancelRestingBuys(deps, accountId);
      }
    },
  };
}
