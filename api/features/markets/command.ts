import type { ExchangeCommand, ExchangeDraft, MarketDraft } from '../../exchange/index.ts';
import type { Refusal } from '../../shared/errors.ts';
import { MARKET_NOT_FOUND } from './find.ts';

/** A command on one market that has no answer but a refusal. */
export function marketCommand(
  kind: string,
  marketId: string,
  decide: (market: MarketDraft, draft: ExchangeDraft) => Refusal | undefined,
): ExchangeCommand<null> {
  return {
    kind,
    needs: { markets: [marketId] },
    decide(draft) {
      const market = draft.market(marketId);
      return market ? (decide(market, draft) ?? null) : MARKET_NOT_FOUND;
    },
  };
}
