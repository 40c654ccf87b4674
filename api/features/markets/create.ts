import type { z } from 'zod';
import { transitions, type ExchangeCommand } from '../../exchange/index.ts';
import { byCallerId } from '../../ledger/index.ts';
import { derivedId } from '../../platform/ids.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { invalidField } from '../../shared/errors.ts';
import { appearanceOf } from '../../shared/markets/visible-text.ts';
import { atStake, controlRows, tradingRefusal } from '../controls/index.ts';
import { FEE_RATE_ROW, openingFeeTerms } from '../fees/index.ts';
import { openingPrices } from './opening-prices.ts';

export type NewMarket = z.output<typeof endpoints.createMarket.input>;

export function marketIdFor(creatorId: string, requestId: string): string {
  return derivedId('market', creatorId, requestId);
}

function otherAmong(outcomes: NewMarket['outcomes']): { otherOutcome?: number } {
  const otherOutcome = outcomes.findIndex(({ other }) => other);
  if (otherOutcome < 0) return {};
  if (outcomes.length < 3 || outcomes.findLastIndex(({ other }) => other) !== otherOutcome) {
    throw invalidField('outcomes', 'One outcome may be the Other, in a market of three or more.');
  }
  return { otherOutcome };
}

/** Opens a market with the creator's cash as its pool, and answers with its id. */
export function createMarket(creatorId: string, input: NewMarket): ExchangeCommand<string> {
  const { title, description, rules, category, tags } = input;
  const outcomeNames = input.outcomes.map(({ name }) => name);
  if (new Set(outcomeNames.map(appearanceOf)).size < outcomeNames.length) {
    throw invalidField('outcomes', 'Each outcome needs a name of its own.');
  }
  const listing = {
    title,
    description,
    rules,
    category,
    ...(tags && { tags }),
    outcomeNames,
    ...otherAmong(input.outcomes),
    resolver: 'creator',
  } as const;
  const opening = {
    id: marketIdFor(creatorId, input.id),
    providerId: creatorId,
    closesAt: input.endDate.getTime(),
    liquidity: input.liquidity,
    prices: openingPrices(input.outcomes.map(({ probability }) => probability)),
  };

  return {
    kind: 'create_market',
    idempotency: byCallerId(creatorId, input.id, input),
    needs: {
      balances: [`cash:${creatorId}`],
      markets: [opening.id],
      rows: [...controlRows(creatorId), FEE_RATE_ROW],
    },
    decide(draft) {
      const feeTerms = openingFeeTerms(draft);
      const refusal =
        tradingRefusal(draft, creatorId) ??
        atStake(draft, creatorId, (cash) =>
          transitions.open(draft, { ...opening, feeTerms }, listing, cash),
        );
      return refusal ?? opening.id;
    },
  };
}
