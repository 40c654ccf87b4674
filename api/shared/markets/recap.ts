// The words in which home and the digest tell what changed.
import { formatCents, formatDollars, formatShares } from '../format.ts';
import { invariant } from '../invariant.ts';
import { fromDecimal, ONE, valueAt, type Micros } from '../money.ts';
import type { MarketView, OutcomeView, RecapItemView } from '../views.ts';
import { priceChange } from './moves.ts';
import { outcomeLabel } from './outcomes.ts';

type Item<Kind> = Extract<RecapItemView, { kind: Kind }>;

export function winnerOf({ outcomes }: MarketView): OutcomeView | undefined {
  return outcomes.find(({ payout }) => payout && fromDecimal(payout) === ONE);
}

/** `Yes`, `Chiefs`, `Void` or `Split payout`. */
export function resultLabel(market: MarketView): string | undefined {
  if (market.resolution?.kind === 'void') return 'Void';
  if (market.resolution?.kind === 'split') return 'Split payout';
  const winner = winnerOf(market);
  return winner && outcomeLabel(winner, 'yes', market.outcomes.length);
}

export function outcomeOf({ market, outcomeId }: Item<'fill' | 'move'>): OutcomeView {
  const outcome = market.outcomes.find(({ id }) => id === outcomeId);
  invariant(outcome, 'outcomes are never removed');
  return outcome;
}

export function sideLabel(item: Item<'fill' | 'move'>): string {
  return outcomeLabel(outcomeOf(item), item.position, item.market.outcomes.length);
}

/** Up to the market's present price. `gain` is what that did to the shares held. */
export function sizeOfMove(item: Item<'move'>): { change: Micros; gain: Micros | undefined } {
  const change = priceChange(item.fromProbability, outcomeOf(item).probability, item.position);
  return { change, gain: item.shares ? valueAt(fromDecimal(item.shares), change) : undefined };
}

export function describeResult({ market, paid }: Item<'result'>): string {
  const result = `Resolved ${resultLabel(market) ?? ''}`;
  return paid && paid.amount !== '0' ? `${result} · paid ${formatDollars(paid.amount)}` : result;
}

export function describeFill(item: Item<'fill'>): string {
  const verb = item.side === 'buy' ? 'Bought' : 'Sold';
  return `${verb} ${formatShares(item.shares)} ${sideLabel(item)} at ${formatCents(item.price)}`;
}
