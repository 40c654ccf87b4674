import { isYesNo, outcomeTone } from '#shared/markets/outcomes';
import { resultLabel, winnerOf } from '#shared/markets/recap';
import type { MarketView } from '#shared/views';

interface Result {
  label: string;
  headline: string;
  tone: 'yes' | 'no' | 'brand' | 'gray';
}

const waiting = (label: string, headline: string): Result => ({ label, headline, tone: 'gray' });

export const PAUSED = waiting('On hold', 'Trading paused');

function ruling(market: MarketView): Result {
  const label = 'Resolved';
  const [headline, winner] = [resultLabel(market), winnerOf(market)];
  // The news that a market has resolved comes a moment before its payouts.
  if (!headline) return waiting(label, 'Fetching the result');
  if (!winner || market.resolution?.kind !== 'winner') return waiting(label, headline);
  return { label, headline, tone: isYesNo(market) ? outcomeTone(winner) : 'brand' };
}

/** What a card says in place of its bet buttons. Nothing while the market trades. */
export function resultOf(market: MarketView, now: number): Result | undefined {
  switch (market.status) {
    case 'active':
      return Date.parse(market.endDate) > now
        ? undefined
        : resultOf({ ...market, status: 'closed' }, now);
    case 'closed':
      return waiting('Trading closed', 'Awaiting the result');
    case 'proposed':
      return waiting('Trading closed', 'Result proposed');
    case 'disputed':
      return waiting('Trading closed', 'Result disputed');
    case 'resolved':
      return ruling(market);
  }
}
