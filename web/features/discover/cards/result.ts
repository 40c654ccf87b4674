import { isYesNo, outcomeLabel, outcomeTone } from '#shared/markets/outcomes';
import { fromDecimal, ONE } from '#shared/money';
import type { MarketView } from '#shared/views';

export interface Result {
  label: string;
  headline: string;
  tone: 'yes' | 'no' | 'brand' | 'gray';
}

const waiting = (label: string, headline: string): Result => ({ label, headline, tone: 'gray' });

export const PAUSED = waiting('On hold', 'Trading paused');

function ruling(market: MarketView): Result {
  const label = 'Resolved';
  if (market.resolution?.kind === 'void') return { label, headline: 'Void', tone: 'gray' };
  if (market.resolution?.kind === 'split') return { label, headline: 'Split payout', tone: 'gray' };
  const winner = market.outcomes.find(({ payout }) => payout && fromDecimal(payout) === ONE);
  // The news that a market has resolved comes a moment before its payouts.
  if (!winner) return waiting(label, 'Fetching the result');
  const headline = outcomeLabel(winner, 'yes', market.outcomes.length);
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
