import { orders, transitions, type ExchangeCommand, type OrderRow } from '../../exchange/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import { getUser } from '../identity/index.ts';
import type { Deps } from '../deps.ts';
import {
  asOperator,
  controlRows,
  controls,
  setStopped,
  suspendedAccounts,
} from '../oversight/index.ts';

const ORDERS_AT_ONCE = 250;

/** Answers whether the account is still suspended. If not, the order stays. */
function cancelIfSuspended({ accountId, marketId, id }: OrderRow): ExchangeCommand<boolean> {
  return {
    kind: 'cancel_suspended_order',
    needs: { markets: [marketId], rows: controlRows(accountId) },
    decide(draft) {
      if (!draft.get(controls, accountId)?.stopped) return false;
      const market = draft.market(marketId);
      if (market) transitions.cancel(market, accountId, id, 'suspended');
      return true;
    },
  };
}

async function cancelRestingOrders({ db, ledger }: Deps, accountId: string): Promise<void> {
  for (;;) {
    const resting = await orders
      .model(db)
      .find({ accountId, status: 'open' })
      .limit(ORDERS_AT_ONCE)
      .lean();
    const answers = await Promise.all(resting.map((row) => ledger.submit(cancelIfSuspended(row))));
    if (resting.length < ORDERS_AT_ONCE || answers.includes(false)) return;
  }
}

/** The stop comes first, so that no new order can rest behind the cancelling. */
export async function setSuspended(
  deps: Deps,
  operatorId: string,
  { accountId, reason }: { accountId: string; reason: string },
  suspended: boolean,
): Promise<void> {
  await getUser(deps.db, accountId);
  const action = suspended ? 'suspend_account' : 'restore_account';
  const entry = { action, target: accountId, accountId, reason };
  await deps.ledger.submit(asOperator(operatorId, entry, setStopped(accountId, suspended)));
  if (suspended) await cancelRestingOrders(deps, accountId);
}

/** Finishes the work of a process that died between a suspension and its cancelling. */
export function suspendedOrdersJob(deps: Deps): Job {
  return {
    name: 'cancel-suspended-orders',
    everyMs: 30_000,
    async run(stopping) {
      for (const accountId of await suspendedAccounts(deps.db)) {
        if (stopping.aborted) return;
        await cancelRestingOrders(deps, accountId);
      }
    },
  };
}
