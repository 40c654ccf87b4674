import type { Connection } from 'mongoose';
import type { MarketRow } from '../../exchange/index.ts';
import { max } from '../../shared/money.ts';
import type { Time } from '../../shared/time.ts';
import { lastDayPrices } from '../markets/index.ts';

/**
 * The outcome with the highest average price over the market's last day, which a push in the last
 * minutes cannot change. Null before the end date, and for a tie.
 */
export async function leadingOutcome(
  db: Connection,
  market: MarketRow,
  now: Time,
): Promise<number | null> {
  if (now < market.endsAt) return null;
  const averages = await lastDayPrices(db, market, market.endsAt);
  const highest = averages.reduce(max);
  const leader = averages.indexOf(highest);
  return leader === averages.lastIndexOf(highest) ? leader : null;
}
