// What a chat app shows for a link, and what a search engine reads of a page.
import { markets, type MarketRow } from '../../exchange/index.ts';
import type { PageDescription, PageListing } from '../../http/unfurl.ts';
import { formatCents, formatPlainCents } from '../../shared/format.ts';
import { at } from '../../shared/invariant.ts';
import { marketCardUrl, shareCardUrl } from '../../shared/sharing.ts';
import { toIso } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { describeShare, findShare } from './positions/shares.ts';

const OUTCOMES_NAMED = 3;

function leadingPrices(market: MarketRow): string {
  if (market.resolution?.kind === 'void') return 'Void';
  const format = market.payouts ? formatPlainCents : formatCents;
  const leaders = (market.payouts ?? market.prices)
    .map((price, outcome) => ({ name: at(market.outcomeNames, outcome), price }))
    .sort((a, b) => Number(b.price - a.price))
    .slice(0, OUTCOMES_NAMED)
    .map(({ name, price }) => `${name} ${format(price)}`)
    .join(' · ');
  return market.payouts ? `Resolved: ${leaders}` : leaders;
}

function describeMarket(market: MarketRow): PageDescription {
  const { title, outcomeNames } = market;
  return {
    title,
    description: leadingPrices(market),
    // Chat apps keep a picture by its address for days.
    imageUrl: `${marketCardUrl(market._id)}?v=${market.seq}-${market.status}`,
    mainEntity: {
      '@type': 'Question',
      name: title,
      text: market.description || title,
      dateCreated: toIso(market.createdAt),
      answerCount: outcomeNames.length,
      suggestedAnswer: outcomeNames.map((text) => ({ '@type': 'Answer', text })),
    },
  };
}

export async function describePage(deps: Deps, path: string): Promise<PageListing> {
  const [, kind, id = ''] = /^\/(market|shared)\/(\w+)\/?$/.exec(path) ?? [];
  if (kind === 'market') {
    const market = await markets.model(deps.db).findById(id).lean();
    return market && !market.hidden ? { page: describeMarket(market) } : { isUnlisted: true };
  }
  if (kind !== 'shared') return {};
  const share = await findShare(deps, id);
  const page = share && {
    title: share.snapshot.title,
    description: describeShare(share),
    imageUrl: shareCardUrl(id),
  };
  return { page, isUnlisted: true };
}
