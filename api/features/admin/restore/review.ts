import type { Connection } from 'mongoose';
import {
  MARKET_NOT_FOUND,
  markets,
  transitions,
  type ExchangeCommand,
} from '../../../exchange/index.ts';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { select, type Selection } from '../../../platform/db/selection.ts';
import { newId } from '../../../platform/ids.ts';
import { at } from '../../../shared/invariant.ts';
import { toDecimal } from '../../../shared/money.ts';
import type { ReviewEntryView } from '../../../shared/views.ts';
import { recordAction } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { presentMarkets } from '../../markets/index.ts';

const UNDER_REVIEW = { 'review.copyTakenAt': { $exists: true } };

export function marketsUnderReview(db: Connection): Selection {
  return select(markets.model(db), UNDER_REVIEW);
}

/** Those that end first come first, as the world is likeliest to have decided them. */
export async function listUnderReview(
  deps: Deps,
  page: PageRequest,
): Promise<Page<ReviewEntryView[]>> {
  const soonestFirst = { by: 'closesAt', direction: 1 } as const;
  const found = await findPage(markets.model(deps.db), UNDER_REVIEW, soonestFirst, page);
  const views = await presentMarkets(deps, found.items);
  const items = found.items.map(({ collateral, review }, index) => ({
    market: at(views, index),
    collateral: toDecimal(collateral),
    staysHalted: review?.staysHalted ?? false,
  }));
  return { ...found, items };
}

/** Answers with those that were still under review. Each gets its own line in the log. */
export function resumeReviewed(
  operatorId: string,
  { marketIds, reason }: { marketIds: string[]; reason: string },
): ExchangeCommand<string[]> {
  return {
    kind: 'resume_after_restore',
    idempotency: { key: `operator:${newId()}`, request: {} },
    needs: { markets: marketIds },
    decide(draft) {
      if (!marketIds.every((id) => draft.market(id))) return MARKET_NOT_FOUND;
      const resumed: string[] = [];
      for (const target of marketIds) {
        const market = draft.market(target);
        if (!market?.row.review) continue;
        transitions.endReview(market);
        recordAction(draft, operatorId, { action: 'resume_after_restore', target, reason });
        resumed.push(target);
      }
      return resumed;
    },
  };
}
