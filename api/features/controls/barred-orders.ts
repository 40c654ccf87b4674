// A suspension cancels an account's resting orders, and a self-exclusion its buys.
import {
  forEachOpenOrder,
  transitions,
  type ExchangeCommand,
  type OpenOrder,
} from '../../exchange/index.ts';
import type { Command } from '../../ledger/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import type { Deps } from '../deps.ts';
import { ownControl } from './own-limits/rules.ts';
import { controls } from './tables.ts';
import { suspendedAccounts } from './trading-controls.ts';

/** Decided by the account's control as it then is, so an order stays if the bar has ended. */
function cancelIfBarred(
  accountId: string,
  { marketId, id, side }: OpenOrder,
): ExchangeCommand<null> {
  return {
    kind: 'cancel_barred_order',
    needs: { markets: [marketId], rows: [ownControl(accountId)] },
    decide(draft) {
      const { stopped, hasBuysToCancel } = draft.get(controls, accountId) ?? {};
      const market = draft.market(marketId);
      if (market && stopped) transitions.cancel(market, accountId, id, 'suspended');
      else if (market && hasBuysToCancel && side === 'buy')
        transitions.cancel(market, accountId, id, 'requested');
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

export async function cancelBarredOrders(deps: Deps, accountId: string): Promise<void> {
  // Read first, so that an exclusion which begins meanwhile is not noted as done.
  const isExcluding = await controls
    .model(deps.db)
    .exists({ _id: accountId, hasBuysToCancel: true });
  await forEachOpenOrder(deps, { accountId }, (order) => cancelIfBarred(accountId, order));
  if (isExcluding) await deps.ledger.submit(noteBuysCancelled(accountId));
}

/** Finishes the work of a process that died between a bar and its cancelling. */
export function cancelBarredOrdersJob(deps: Deps): Job {
  return {
    name: 'cancel-barred-orders',
    everyMs: 10_000,
    async run(stopping) {
      const excluded = await controls.model(deps.db).distinct('_id', { hasBuysToCancel: true });
      for (const accountId of [...excluded, ...(await suspendedAccounts(deps.db))]) {
        if (stopping.aborted) return;
        await cancelBarredOrders(deps, accountId);
      }
    },
  };
}
