import type { Position } from '#shared/markets/trading';
import type { MarketView, OutcomeView } from '#shared/views';
import { openDialog } from '../../../data/dialogs.ts';

export interface Bet {
  market: MarketView;
  outcome: OutcomeView;
  position?: Position;
  label: string;
  price: string;
}

/** What makes any button open this bet, and names it in full. */
export function betAction(bet: Bet): { 'aria-label': string; onClick: () => void } {
  const { market, outcome, position = 'yes', label, price } = bet;
  const subject = market.outcomes.length > 2 ? `${outcome.name}, ${market.title}` : market.title;
  return {
    'aria-label': `Bet ${label} ${price}: ${subject}`,
    onClick: () =>
      openDialog({ kind: 'bet', marketId: market.id, outcomeId: outcome.id, position }),
  };
}
