import { orders, type ExchangeCommand, type OrderRow } from '../../exchange/index.ts';
import type { Deps } from '../deps.ts';
import { requireMarket } from '../markets/index.ts';
import { cancelOrder } from './commands.ts';

export type OpenOrder = Pick<OrderRow, 'id' | 'marketId'>;

/** Leaves most of the writer's queue to other traders. */
const ORDERS_AT_ONCE = 250;

/** Runs a command for each order that is open now. Those placed meanwhile are left alone. */
export async function forEachOpenOrder<Answer>(
  { db, ledger }: Deps,
  owner: { accountId: string; marketId?: string },
  commandFor: (order: OpenOrder) => ExchangeCommand<Answer>,
): Promise<Answer[]> {
  const open: OpenOrder[] = await orders
    .model(db)
    .find({ ...owner, status: 'open' }, { id: 1, marketId: 1 })
    .lean();
  const answers: Answer[] = [];
  for (let start = 0; start < open.length; start += ORDERS_AT_ONCE) {
    const commands = open.slice(start, start + ORDERS_AT_ONCE).map(commandFor);
    answers.push(...(await Promise.all(commands.map((command) => ledger.submit(command)))));
  }
  return answers;
}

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
