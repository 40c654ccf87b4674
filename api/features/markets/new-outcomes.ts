import type { z } from 'zod';
import {
  creatorOf,
  marketCommand,
  provisionsOf,
  transitions,
  type ExchangeCommand,
  type MarketRow,
} from '../../exchange/index.ts';
import { byCallerId } from '../../ledger/index.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { refuse, type Refusal } from '../../shared/errors.ts';
import { asOperator, controlRows, tradingRefusal } from '../controls/index.ts';

type NewOutcome = z.output<typeof endpoints.addOutcome.input>;

export const NOT_YOURS_TO_SPLIT = refuse(
  'forbidden',
  "Only an operator or the market's creator adds an outcome.",
);

/** Whoever states the price could take from the pool by a wrong one, so it must be their own. */
function creatorsRefusal(market: MarketRow, userId: string): Refusal | undefined {
  if (creatorOf(market) !== userId) return NOT_YOURS_TO_SPLIT;
  if (provisionsOf(market).length === 1) return undefined;
  return refuse(
    'forbidden',
    'Others provide liquidity here too, so only an operator adds an outcome.',
  );
}

export function addOutcome(
  userId: string,
  role: 'creator' | 'operator',
  input: NewOutcome,
): ExchangeCommand<null> {
  const { id, marketId, name, probability, reason = null } = input;
  const command: ExchangeCommand<null> = {
    ...marketCommand('add_outcome', marketId, (market, draft) => {
      const { row } = market;
      const barred =
        role === 'creator'
          ? (creatorsRefusal(row, userId) ?? tradingRefusal(draft, userId, row))
          : undefined;
      return (
        barred ??
        transitions.addOutcome(market, name, probability, { role, authorId: userId, reason })
      );
    }),
    idempotency: byCallerId(userId, id, input),
    needs: { markets: [marketId], holders: 'everyone', rows: controlRows(userId) },
  };
  if (role === 'creator') return command;
  const action = {
    action: 'add_outcome',
    target: marketId,
    reason: reason ? `${name}: ${reason}` : name,
  };
  return asOperator(userId, action, command);
}
