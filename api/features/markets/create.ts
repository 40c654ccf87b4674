import type { z } from 'zod';
import { openMarket } from '../../engine/index.ts';
import { byCallerId, type Command } from '../../ledger/index.ts';
import { derivedId } from '../../platform/ids.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { invalidField, isRefusal, refuseField } from '../../shared/errors.ts';
import { searchWords } from '../../shared/search.ts';
import { openingPrices } from './opening-prices.ts';
import { nameKey } from './outcomes.ts';

export type NewMarket = z.output<typeof endpoints.createMarket.input>;

/** Opens a market with the creator's cash as its pool, and answers with its id. */
export function createMarket(creatorId: string, input: NewMarket): Command<string> {
  const { title, description, rules, category, liquidity } = input;
  const outcomeNames = input.outcomes.map(({ name }) => name);
  if (new Set(outcomeNames.map(nameKey)).size < outcomeNames.length) {
    throw invalidField('outcomes', 'Each outcome needs a name of its own.');
  }
  const terms = {
    id: derivedId('market', creatorId, input.id),
    funderId: creatorId,
    closesAt: input.endDate.getTime(),
    liquidity,
    prices: openingPrices(input.outcomes.map(({ probability }) => probability)),
  };
  const words = searchWords([title, description, ...outcomeNames].join(' '));
  const listing = { title, description, rules, category, outcomeNames, liquidity };

  return {
    kind: 'create_market',
    once: byCallerId(creatorId, input.id, input),
    needs: { balances: [`cash:${creatorId}`], markets: [terms.id] },
    decide(draft) {
      if (terms.closesAt <= draft.now) {
        return refuseField('endDate', 'The end date must be in the future.');
      }
      const opened = openMarket(terms, draft.balance(`cash:${creatorId}`));
      if (isRefusal(opened)) return opened;
      draft.addMarket(opened.market, { ...listing, searchWords: words }).record(opened.effects);
      return terms.id;
    },
  };
}
