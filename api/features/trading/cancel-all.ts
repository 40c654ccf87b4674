import { forEachOpenOrder, requireMarket } from '../../exchange/index.ts';
import type { Deps } from '../deps.ts';
import { cancelOrder } from './commands.ts';

/** Answers with the ids of the orders cancelled. One that filled first is not among them. */
export async function cancelAll(
  deps: Deps,
  accountId: string,
  marketId: string | undefined,
): Promise<string[]> {
  if (marketId) await requireMarket(deps.db, marketId);
  const ended = await forEachOpenOrder(
    deps,
    { accountId, ...(marketId && { marketId }) },
    (order) => cancelOrder(accountId, order.marketId, order.id),
  );
  return ended.filter(({ status }) => status === 'cancelled').map(({ id }) => id);
}
