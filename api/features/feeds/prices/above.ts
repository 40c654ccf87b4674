// A market on whether a coin will be above a price. Its creator picks the terms and funds the pool,
// and has no say in its wording or its result.
import type { z } from 'zod';
import { transitions, type ExchangeCommand } from '../../../exchange/index.ts';
import { byCallerId } from '../../../ledger/index.ts';
import type { Settings } from '../../../platform/config/settings.ts';
import { derivedId } from '../../../platform/ids.ts';
import type { endpoints } from '../../../shared/endpoints/index.ts';
import { refuseField, type Refusal } from '../../../shared/errors.ts';
import { endProblem, type PriceTerms } from '../../../shared/markets/price-markets.ts';
import { ONE, toDecimal } from '../../../shared/money.ts';
import type { Time } from '../../../shared/time.ts';
import { atStake, controlRows, tradingRefusal } from '../../controls/index.ts';
import { FEE_RATE_ROW, openingFeeTerms } from '../../fees/index.ts';
import { listingOf, storeTerms } from './opening.ts';

type NewPriceMarket = z.output<typeof endpoints.createPriceMarket.input>;
type PriceSettings = Pick<Settings, 'priceCoins' | 'priceSourceUrls'>;

/** Its creator chose the opening odds, so a void must not pay them. */
const REFUND = [0n, 0n];

export const aboveMarketId = (creatorId: string, requestId: string): string =>
  derivedId('above', creatorId, requestId);

function refuseTerms(
  { coin, endsAt }: PriceTerms,
  { priceCoins }: PriceSettings,
  now: Time,
): Refusal | undefined {
  if (!priceCoins.includes(coin)) {
    const offered = priceCoins.length > 0 ? `only for ${priceCoins.join(', ')}` : 'turned off';
    return refuseField('coin', `Price markets are ${offered} on this site.`);
  }
  const problem = endProblem(endsAt, now);
  return problem === undefined ? undefined : refuseField('endDate', problem);
}

/** Answers with the market's id. */
export function createAboveMarket(
  creatorId: string,
  input: NewPriceMarket,
  settings: PriceSettings,
): ExchangeCommand<string> {
  const { coin, probability, liquidity } = input;
  const id = aboveMarketId(creatorId, input.id);
  const terms: PriceTerms = {
    kind: 'above',
    coin,
    threshold: Number(toDecimal(input.threshold)),
    endsAt: input.endDate.getTime(),
    simulated: settings.priceSourceUrls === null,
  };
  const prices = [probability, ONE - probability];
  const opening = { id, providerId: creatorId, closesAt: terms.endsAt, liquidity, prices };
  const listing = { ...listingOf(terms), voidPrices: REFUND };
  return {
    kind: 'create_price_market',
    idempotency: byCallerId(creatorId, input.id, input),
    needs: {
      balances: [`cash:${creatorId}`],
      markets: [id],
      rows: [...controlRows(creatorId), FEE_RATE_ROW],
    },
    decide(draft) {
      const refusal =
        refuseTerms(terms, settings, draft.now) ??
        tradingRefusal(draft, creatorId) ??
        atStake(draft, creatorId, (cash) =>
          transitions.open(draft, { ...opening, feeTerms: openingFeeTerms(draft) }, listing, cash),
        );
      if (refusal) return refusal;
      storeTerms(draft, id, terms);
      return id;
    },
  };
}
