import { isDeepStrictEqual } from 'node:util';
import type { Connection } from 'mongoose';
import {
  markets,
  type ExchangeCommand,
  type MarketDraft,
  type Ruling,
} from '../../../exchange/index.ts';
import { rowKey } from '../../../ledger/index.ts';
import { invariant } from '../../../shared/invariant.ts';
import { PRICE_FEED, type PriceTerms } from '../../../shared/markets/price-markets.ts';
import { HOUR, MINUTE, type Time } from '../../../shared/time.ts';
import { proposeResult, voided } from '../proposals.ts';
import { priceMarkets, type Figures, type PriceMarketRow } from './tables.ts';
import { agreedRuling, evidenceOf, firstUnread } from './verdict.ts';

/** An hourly market pays in time for its winners to trade the next. */
const WINDOWS_MS: Record<PriceTerms['kind'], number> = {
  hourly: 15 * MINUTE,
  daily: HOUR,
  above: HOUR,
};

/** How long a silent source is awaited where nobody has traded. It ends before a result is overdue. */
const PATIENCE_MS = 20 * MINUTE;

export const isLate = ({ terms }: PriceMarketRow, now: Time): boolean =>
  now >= terms.endsAt + PATIENCE_MS;

/** Where nobody has traded, every result pays the same, so no operator is troubled for one. */
function voidIfUntraded(market: MarketDraft, row: PriceMarketRow, now: Time): Ruling | null {
  const isUndecided = firstUnread(row) === null || isLate(row, now);
  if (!isUndecided || market.row.volume > 0n) return null;
  return voided(market, `Nobody traded, and the sources gave no common result. ${evidenceOf(row)}`);
}

/** Keeps the readings that are new, and proposes once, so that a rejected result does not come back. */
export function recordFigures(
  marketId: string,
  read: Partial<Figures>[],
  disputeSeconds: number,
): ExchangeCommand<null> {
  return {
    kind: 'record_prices',
    needs: { markets: [marketId], rows: [rowKey(priceMarkets, marketId)] },
    decide(draft) {
      const [market, known] = [draft.market(marketId), draft.get(priceMarkets, marketId)];
      invariant(market && known, 'a price market opens with its terms');
      if (known.awaits === null) return null;

      const figures = known.figures.map(({ start, end }, source) => ({
        start: start ?? read[source]?.start ?? null,
        end: end ?? read[source]?.end ?? null,
      }));
      const row = { ...known, figures };
      const ruling = agreedRuling(row) ?? voidIfUntraded(market, row, draft.now);
      const awaits = ruling || market.payouts() ? null : firstUnread(row);
      const isNews = awaits !== known.awaits || !isDeepStrictEqual(figures, known.figures);
      if (isNews) draft.update(priceMarkets, marketId, { figures, awaits });
      if (ruling && !market.payouts()) {
        proposeResult(
          market,
          ruling,
          Math.min(disputeSeconds * 1000, WINDOWS_MS[known.terms.kind]),
        );
      }
      return null;
    },
  };
}

/** The sources differed, one had no price, or an operator rejected what they agreed on. */
export async function undecidedPriceMarkets(db: Connection): Promise<string[]> {
  const closed = await markets
    .model(db)
    .distinct('_id', { status: 'closed', resolver: PRICE_FEED });
  if (closed.length === 0) return [];
  return priceMarkets.model(db).distinct('_id', { _id: { $in: closed }, awaits: null });
}
