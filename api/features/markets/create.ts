import type { z } from 'zod';
import { openMarket, type Opening } from '../../engine/index.ts';
import type { ExchangeCommand, ExchangeDraft, Listing, MarketDraft } from '../../exchange/index.ts';
import { byCallerId } from '../../ledger/index.ts';
import { derivedId } from '../../platform/ids.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { invalidField, isRefusal, refuseField, type Refusal } from '../../shared/errors.ts';
import { atStake, controlRows, tradingBar } from '../oversight/index.ts';
import { openingPrices } from './opening-prices.ts';
import { nameKey } from './outcomes.ts';
import { wordsOf } from './wording.ts';

export type NewMarket = z.output<typeof endpoints.createMarket.input>;

/** Opens a market inside a command that needs the funder's cash and the market's id. */
export function openListedMarket(
  draft: ExchangeDraft,
  opening: Opening,
  listing: Omit<Listing, 'liquidity' | 'searchWords'>,
  cash = draft.balance(`cash:${opening.funderId}`),
): MarketDraft | Refusal {
  if (opening.closesAt <= draft.now) {
    return refuseField('endDate', 'The end date must be in the future.');
  }
  const opened = openMarket(opening, cash);
  if (isRefusal(opened)) return opened;
  const derived = { liquidity: opening.liquidity, searchWords: wordsOf(listing) };
  const market = draft.addMarket(opened.market, { ...listing, ...derived });
  market.record(opened.effects);
  return market;
}

/** Opens a market with the creator's cash as its pool, and answers with its id. */
export function createMarket(creatorId: string, input: NewMarket): ExchangeCommand<string> {
  const { title, description, rules, category } = input;
  const outcomeNames = input.outcomes.map(({ name }) => name);
  if (new Set(outcomeNames.map(nameKey)).size < outcomeNames.length) {
    throw invalidField('outcomes', 'Each outcome needs a name of its own.');
  }
  const listing = {
    title,
    description,
    rules,
    category,
    outcomeNames,
    resolver: 'creator',
  } as const;
  const opening = {
    id: derivedId('market', creatorId, input.id),
    funderId: creatorId,
    closesAt: input.endDate.getTime(),
    liquidity: input.liquidity,
    prices: openingPrices(input.outcomes.map(({ probability }) => probability)),
  };

  return {
    kind: 'create_market',
    once: byCallerId(creatorId, input.id, input),
    needs: { balances: [`cash:${creatorId}`], markets: [opening.id], rows: controlRows(creatorId) },
    decide(draft) {
      const opened =
        tradingBar(draft, creatorId) ??
        atStake(draft, creatorId, (cash) => openListedMarket(draft, opening, listing, cash));
      return isRefusal(opened) ? opened : opening.id;
    },
  };
}
