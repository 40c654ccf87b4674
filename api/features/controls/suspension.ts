import type { Deps } from '../deps.ts';
import { getUser } from '../identity/index.ts';
import { cancelBarredOrders } from './barred-orders.ts';
import { asOperator } from './operator-log.ts';
import { setStopped } from './trading-controls.ts';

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
  if (suspended) await cancelBarredOrders(deps, accountId);
}
