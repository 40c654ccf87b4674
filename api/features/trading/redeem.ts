import {
  MARKET_NOT_FOUND,
  outcomeIdOf,
  transitions,
  type ExchangeCommand,
} from '../../exchange/index.ts';
import { byCallerId } from '../../ledger/index.ts';
import type { RedemptionView } from '../../shared/endpoints/orders.ts';
import { isRefusal } from '../../shared/errors.ts';
import type { Lot } from '../../shared/markets/offsets.ts';
import { toDecimal } from '../../shared/money.ts';
import { controlRows, tradingRefusal } from '../controls/index.ts';

/** Frees the cash in an account's offsetting shares. */
export function redeem(
  accountId: string,
  marketId: string,
  id: string,
): ExchangeCommand<RedemptionView> {
  const present = (lots: Lot[]): RedemptionView['given'] =>
    lots.map(({ outcome, position, shares }) => ({
      outcomeId: outcomeIdOf(marketId, outcome),
      position,
      shares: toDecimal(shares),
    }));
  return {
    kind: 'redeem',
    idempotency: byCallerId(accountId, id, { marketId }),
    needs: { markets: [marketId], holders: [accountId], rows: controlRows(accountId) },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market) return MARKET_NOT_FOUND;
      const offset =
        tradingRefusal(draft, accountId, market.row) ?? transitions.redeem(market, accountId);
      if (isRefusal(offset)) return offset;
      const { amount, given, received } = offset;
      return { amount: toDecimal(amount), given: present(given), received: present(received) };
    },
  };
}
