import { onlyReduces, ORDER_ENDED, type Order, type OrderChange } from '../../engine/index.ts';
import { orderRowId, orders, transitions, type ExchangeCommand } from '../../exchange/index.ts';
import { byCallerId, rowKey } from '../../ledger/index.ts';
import type { OrderAmendment } from '../../shared/endpoints/orders.ts';
import { isRefusal, refuseField, type Refusal } from '../../shared/errors.ts';
import type { Micros } from '../../shared/money.ts';
import type { OrderView } from '../../shared/views.ts';
import { atStake } from '../controls/index.ts';
import { ORDER_NOT_FOUND, orderNeeds, orderRefusal } from './commands.ts';
import { presentOrder } from './present.ts';
import { namingField } from './request.ts';

function toChange({ limitPrice, shares, expiresAt }: OrderAmendment): OrderChange {
  return { limitPrice, shares, expiresAt: expiresAt && expiresAt.getTime() };
}

/**
 * A change that only reduces an order is allowed whenever a cancel is. Any other must pass what a
 * new order must, of which `noBuying` is the part that the request itself decides.
 */
export function amendOrder(
  accountId: string,
  marketId: string,
  amendment: OrderAmendment,
  noBuying?: Refusal,
): ExchangeCommand<OrderView> {
  const rowId = orderRowId(accountId, amendment.orderId);
  const needs = orderNeeds(accountId, marketId);
  const change = toChange(amendment);
  return {
    kind: 'amend_order',
    idempotency: byCallerId(accountId, amendment.id, amendment),
    needs: { ...needs, rows: [...needs.rows, rowKey(orders, rowId)] },
    decide(draft) {
      const market = draft.market(marketId);
      const order = draft.get(orders, rowId);
      if (!market || order?.marketId !== marketId) return ORDER_NOT_FOUND;
      if (order.status !== 'open') return ORDER_ENDED;
      if ((change.expiresAt ?? Infinity) <= draft.now) {
        return refuseField('expiresAt', 'expiresAt must be in the future.');
      }

      const amend = (cash: Micros): Order | Refusal =>
        transitions.amendOrder(market, order, change, cash);
      const amended = onlyReduces(order, change)
        ? amend(0n)
        : (orderRefusal(draft, accountId, market.row, amendment.marketVersion) ??
          (order.side === 'buy' ? (noBuying ?? atStake(draft, accountId, amend)) : amend(0n)));
      return isRefusal(amended) ? namingField(amended, {}) : presentOrder(amended, market.row);
    },
  };
}
