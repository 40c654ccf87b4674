import type { z } from 'zod';
import {
  MARKET_NOT_FOUND,
  marketCommand,
  transitions,
  versionRefusal,
  type ExchangeCommand,
} from '../../exchange/index.ts';
import { byCallerId } from '../../ledger/index.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import type { Time } from '../../shared/time.ts';
import { atStake, controlRows, tradingRefusal } from '../controls/index.ts';

type Addition = z.output<typeof endpoints.addLiquidity.input>;
type Withdrawal = z.output<typeof endpoints.withdrawLiquidity.input>;

export function addLiquidity(providerId: string, input: Addition): ExchangeCommand<null> {
  const { id, marketId, amount, prices, marketVersion } = input;
  return {
    ...marketCommand(
      'add_liquidity',
      marketId,
      (market, draft) =>
        versionRefusal(market.row, marketVersion, draft.now) ??
        tradingRefusal(draft, providerId, market.row) ??
        atStake(draft, providerId, (cash) =>
          transitions.provide(market, { providerId, amount, prices }, cash),
        ),
    ),
    idempotency: byCallerId(providerId, id, input),
    needs: { balances: [`cash:${providerId}`], markets: [marketId], rows: controlRows(providerId) },
  };
}

/** Answers with the time at which it leaves. */
export function withdrawLiquidity(
  providerId: string,
  input: Withdrawal,
  noticeMs: number,
): ExchangeCommand<Time> {
  const { id, marketId, fraction } = input;
  return {
    kind: 'withdraw_liquidity',
    idempotency: byCallerId(providerId, id, input),
    needs: { markets: [marketId], holders: [providerId], rows: controlRows(providerId) },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market) return MARKET_NOT_FOUND;
      return (
        tradingRefusal(draft, providerId, market.row) ??
        transitions.giveNotice(market, providerId, fraction, noticeMs)
      );
    },
  };
}

/** A provision that has left has no notice, so this can be repeated. */
export function endNotice(
  marketId: string,
  providerId: string,
  noticeMs: number,
): ExchangeCommand<null> {
  return {
    ...marketCommand('end_liquidity_notice', marketId, (market) => {
      transitions.leaveIfDue(market, providerId, noticeMs);
      return undefined;
    }),
    needs: { markets: [marketId], holders: [providerId] },
  };
}
