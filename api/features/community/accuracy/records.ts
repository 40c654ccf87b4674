// A resolved market never changes, so its candles are read once and the result is stored.
import { type Connection, type QueryFilter } from 'mongoose';
import { creatorOf, markets, requireMarket, type MarketRow } from '../../../exchange/index.ts';
import { slugsOf, type ListedCategory } from '../../../shared/markets/categories.ts';
import { isPriceMarket } from '../../../shared/markets/price-markets.ts';
import { ONE } from '../../../shared/money.ts';
import { games } from '../../feeds/index.ts';
import { getUser } from '../../identity/index.ts';
import { lastDayPrices } from '../../markets/index.ts';
import type { Forecast } from './score.ts';
import { records, type RecordRow } from './tables.ts';

const MARKETS_AT_ONCE = 100;
const RESOLVED = { status: 'resolved' } as const;

/** With no category, in any. */
export function inCategory(category?: ListedCategory): QueryFilter<RecordRow> {
  return { category: category ? { $in: slugsOf(category) } : { $gte: '' } };
}

/** With no trade the prices are only the creator's, and with no sole winner nothing came true. */
async function forecastOf(db: Connection, market: MarketRow): Promise<Forecast | null> {
  const { payouts, resolution, volume, createdAt, closesAt } = market;
  const winner = payouts?.indexOf(ONE) ?? -1;
  if (!resolution || winner === -1 || volume === 0n) return null;
  // Dozens of coin tosses a day would drown every other forecast.
  if (isPriceMarket(market)) return null;
  // A demo's result is drawn from its odds, so counting it would flatter the score.
  if (await games.model(db).exists({ marketId: market._id, source: 'demo' })) return null;
  if ((await getUser(db, creatorOf(market))).demo) return null;

  const to = Math.max(Math.min(closesAt, resolution.resolvedAt), createdAt + 1);
  return { prices: await lastDayPrices(db, market, to), winner };
}

async function unrecorded(db: Connection): Promise<string[]> {
  const found = await markets.model(db).aggregate<{ _id: string }>([
    { $match: RESOLVED },
    { $project: { _id: 1 } },
    {
      $lookup: {
        from: records(db).collection.name,
        localField: '_id',
        foreignField: '_id',
        as: 'recorded',
      },
    },
    { $match: { recorded: [] } },
    { $limit: MARKETS_AT_ONCE },
  ]);
  return found.map(({ _id }) => _id);
}

/** Records some of the newly resolved markets. Gives the number of records, and if that is all. */
export async function recordResolved(db: Connection): Promise<{ count: number; done: boolean }> {
  const count = await records(db).countDocuments(inCategory());
  if (count === (await markets.model(db).countDocuments(RESOLVED))) return { count, done: true };

  const ids = await unrecorded(db);
  for (const _id of ids) {
    const market = await requireMarket(db, _id);
    const record = { category: market.category, forecast: await forecastOf(db, market) };
    await records(db).updateOne({ _id }, record, { upsert: true });
  }
  return {
    count: await records(db).countDocuments(inCategory()),
    done: ids.length < MARKETS_AT_ONCE,
  };
}
