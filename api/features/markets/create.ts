import type { z } from 'zod';
import { refuseShortOfCash, type Opening } from '../../engine/index.ts';
import { transitions, type ExchangeCommand, type ExchangeDraft } from '../../exchange/index.ts';
import { byCallerId, type LedgerView, type RowKey } from '../../ledger/index.ts';
import { derivedId } from '../../platform/ids.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { invalidField, refuseField, type Refusal } from '../../shared/errors.ts';
import { invariant } from '../../shared/invariant.ts';
import { appearanceOf } from '../../shared/markets/visible-text.ts';
import { sum } from '../../shared/money.ts';
import { atStake, controlRows, tradingRefusal } from '../controls/index.ts';
import { FEE_RATE_ROW, openingFeeTerms } from '../fees/index.ts';
import { openingPrices } from './opening-prices.ts';

export type NewMarket = z.output<typeof endpoints.createMarket.input>;
export type MarketTerms = Omit<NewMarket, 'id'>;

/** A market whose terms are sound. It needs only a creator who can pay. */
export interface PlannedMarket {
  opening: Omit<Opening, 'providerId' | 'feeTerms'>;
  listing: Parameters<typeof transitions.open>[2];
}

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

function imagesOf({
  imageId,
  outcomes,
}: MarketTerms): Pick<PlannedMarket['listing'], 'imageId' | 'outcomeImageIds'> {
  const outcomeImageIds = outcomes.map((outcome) => outcome.imageId ?? null);
  return { ...(imageId && { imageId }), ...(outcomeImageIds.some(Boolean) && { outcomeImageIds }) };
}

export function planMarket(id: string, terms: MarketTerms): PlannedMarket {
  const { title, description, rules, category, tags, outcomes, liquidity } = terms;
  const outcomeNames = outcomes.map(({ name }) => name);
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
    ...imagesOf(terms),
    ...otherAmong(outcomes),
    resolver: 'creator',
  } as const;
  const prices = openingPrices(outcomes.map(({ probability }) => probability));
  return { listing, opening: { id, closesAt: terms.endDate.getTime(), liquidity, prices } };
}

/** What a command that calls `openMarkets` needs. */
export function openingNeeds(
  creatorId: string,
  marketIds: string[],
  rows: RowKey[] = [],
): ExchangeCommand<unknown>['needs'] {
  return {
    balances: [`cash:${creatorId}`],
    markets: marketIds,
    rows: [...controlRows(creatorId), FEE_RATE_ROW, ...rows],
  };
}

export function openingRefusal(
  view: LedgerView,
  creatorId: string,
  planned: PlannedMarket[],
): Refusal | undefined {
  const cost = sum(planned.map(({ opening }) => opening.liquidity));
  return (
    tradingRefusal(view, creatorId) ??
    atStake(view, creatorId, (cash) => {
      if (planned.some(({ opening }) => opening.closesAt <= view.now)) {
        return refuseField('endDate', 'The end date must be in the future.');
      }
      const what = planned.length === 1 ? 'this market' : `these ${planned.length} markets`;
      return refuseShortOfCash(`Funding ${what}`, cost, cash);
    })
  );
}

/** Opens them all with the creator's cash as their pools, or else none. */
export function openMarkets(
  draft: ExchangeDraft,
  creatorId: string,
  planned: PlannedMarket[],
): Refusal | undefined {
  const refusal = openingRefusal(draft, creatorId, planned);
  if (refusal) return refusal;
  const funding = { providerId: creatorId, feeTerms: openingFeeTerms(draft) };
  for (const { opening, listing } of planned) {
    const late = transitions.open(draft, { ...opening, ...funding }, listing);
    invariant(!late, 'every refusal comes before the first market opens');
  }
  return undefined;
}

/** Answers with the market's id. */
export function createMarket(creatorId: string, input: NewMarket): ExchangeCommand<string> {
  const marketId = marketIdFor(creatorId, input.id);
  const planned = planMarket(marketId, input);
  return {
    kind: 'create_market',
    idempotency: byCallerId(creatorId, input.id, input),
    needs: openingNeeds(creatorId, [marketId]),
    decide: (draft) => openMarkets(draft, creatorId, [planned]) ?? marketId,
  };
}
