import type { Connection } from 'mongoose';
import { markets } from '../../exchange/index.ts';
import { formatCents, formatPlainCents } from '../../shared/format.ts';
import { at } from '../../shared/invariant.ts';

const OUTCOMES_NAMED = 3;

/** What a chat app shows for a link to a market: its title, and its leading prices. */
export async function describeMarketPage(
  db: Connection,
  path: string,
): Promise<{ title: string; description: string } | null> {
  const marketId = /^\/market\/(\w+)\/?$/.exec(path)?.[1];
  const market = marketId && (await markets.model(db).findById(marketId).lean());
  if (!market || market.hidden) return null;

  if (market.resolution?.kind === 'void') return { title: market.title, description: 'Void' };
  const format = market.payouts ? formatPlainCents : formatCents;
  const leaders = (market.payouts ?? market.prices)
    .map((price, outcome) => ({ name: at(market.outcomeNames, outcome), price }))
    .sort((a, b) => Number(b.price - a.price))
    .slice(0, OUTCOMES_NAMED)
    .map(({ name, price }) => `${name} ${format(price)}`)
    .join(' · ');
  return { title: market.title, description: market.payouts ? `Resolved: ${leaders}` : leaders };
}
