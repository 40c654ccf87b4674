import {
  byProbability,
  isYesNo,
  outcomeLabel,
  outcomePrice,
  outcomeTone,
  yesNoPair,
} from '#shared/markets/outcomes';
import { RANGE_MS, type Position, type Side } from '#shared/markets/trading';
import { fromDecimal, max, min, ONE, TICK, toDecimal, type Micros } from '#shared/money';
import type { MarketView, OutcomeView } from '#shared/views';
import { readAmount, readCents, writeAmount } from '../../../ui/forms/amount.ts';

/** What a trader can hold. With two outcomes it is always YES on one, as the server keeps it. */
export interface Contract {
  outcomeId: string;
  position: Position;
}

/** The ticket as the trader filled it in. Figures are the text that was typed. */
export interface Draft extends Contract {
  side: Side;
  kind: 'market' | 'limit';
  /** Dollars, for a market buy. */
  amount: string;
  /** For every other order. */
  shares: string;
  limitCents: string;
  /** How long a limit order may rest. Null is until it is cancelled. */
  lifetimeMs: number | null;
}

export interface Choice extends Contract {
  label: string;
  tone: Position;
  palette: Position | 'brand';
  price: Micros;
}

/** What an order is about, as far as a position knows it too. */
export interface Subject {
  market: { id: string; title: string; outcomeCount: number };
  outcome: { name: string };
}

export const LINK_FIELDS = ['outcome', 'position', 'side', 'amount', 'limit', 'expires'];
export const LIFETIMES = [
  ['When cancelled', ''],
  ['In 1 hour', RANGE_MS['1H']],
  ['In 1 day', RANGE_MS['1D']],
  ['In 1 week', RANGE_MS['1W']],
] as const;
const LINK_LIFETIMES = ['1H', '1D', '1W'] as const;

export function blankDraft({ outcomeId, position }: Contract, side: Side = 'buy'): Draft {
  const figures = { amount: '', shares: '', limitCents: '' };
  return { outcomeId, position, side, kind: 'market', lifetimeMs: null, ...figures };
}

export function isSameContract(a: Contract, b: Contract): boolean {
  return a.outcomeId === b.outcomeId && a.position === b.position;
}

/** Yes before No, and otherwise as the creator listed them. */
export function listedOutcomes(market: MarketView): OutcomeView[] {
  const pair = yesNoPair(market);
  return pair ? [pair.yes, pair.no] : market.outcomes;
}

export function outcomeOf(market: MarketView, outcomeId: string): OutcomeView {
  const outcome = market.outcomes.find(({ id }) => id === outcomeId);
  if (!outcome) throw new Error(`The market has no outcome ${outcomeId}`);
  return outcome;
}

export function subjectOf(market: MarketView, { outcomeId }: Contract): Subject {
  const { id, title, outcomes } = market;
  return {
    market: { id, title, outcomeCount: outcomes.length },
    outcome: outcomeOf(market, outcomeId),
  };
}

/** The two sides of the bet on an outcome. */
export function choicesFor(market: MarketView, outcomeId: string): Choice[] {
  if (market.outcomes.length === 2) {
    const isPlain = isYesNo(market);
    return listedOutcomes(market).map((outcome, index) => ({
      outcomeId: outcome.id,
      position: 'yes',
      label: outcomeLabel(outcome),
      tone: index === 0 ? 'yes' : 'no',
      // Named sides are neither green nor red.
      palette: isPlain ? outcomeTone(outcome) : 'brand',
      price: outcomePrice(outcome),
    }));
  }
  return (['yes', 'no'] as const).map((position) => ({
    outcomeId,
    position,
    label: position === 'yes' ? 'Yes' : 'No',
    tone: position,
    palette: position,
    price: outcomePrice(outcomeOf(market, outcomeId), position),
  }));
}

/** With two outcomes, NO on one gives the choice of the other. */
export function choiceOf(market: MarketView, { outcomeId, position }: Contract): Choice {
  const choice = choicesFor(market, outcomeId).find(
    (each) => (each.outcomeId === outcomeId) === (each.position === position),
  );
  if (!choice) throw new Error(`The market has no outcome ${outcomeId}`);
  return choice;
}

/** A price as the limit field takes it: in cents, on the nearest tick. */
export function asLimitCents(price: Micros | string): string {
  const exact = typeof price === 'string' ? fromDecimal(price) : price;
  const onTick = ((exact + TICK / 2n) / TICK) * TICK;
  return toDecimal(min(max(onTick, TICK), ONE - TICK) * 100n);
}

/** A limit price or a number of shares that was meant for something else is not carried over. */
export function revise(market: MarketView, draft: Draft, change: Partial<Draft>): Draft {
  const { outcomeId, position, price } = choiceOf(market, { ...draft, ...change });
  const next = { ...draft, ...change, outcomeId, position };
  const isOtherContract = !isSameContract(draft, next);
  if (change.limitCents === undefined && (isOtherContract || next.kind !== draft.kind)) {
    next.limitCents = asLimitCents(price);
  }
  const isOtherSale = next.side !== draft.side || (isOtherContract && next.side === 'sell');
  if (change.shares === undefined && isOtherSale) next.shares = '';
  return next;
}

/** The market's page with this order filled in. A figure that cannot be read is left out. */
export function linkTo(marketId: string, draft: Draft): string {
  const { outcomeId: outcome, position, side, kind, lifetimeMs } = draft;
  const query = new URLSearchParams({ outcome, position });
  if (side === 'sell') query.set('side', side);
  const size = readAmount(side === 'buy' && kind === 'market' ? draft.amount : draft.shares).value;
  if (size !== undefined) query.set('amount', writeAmount(size));
  if (kind === 'limit') {
    const price = readCents(draft.limitCents).value;
    query.set('limit', price === undefined ? '' : asLimitCents(price));
    const expires = LINK_LIFETIMES.find((range) => RANGE_MS[range] === lifetimeMs);
    if (expires) query.set('expires', expires);
  }
  return `/market/${encodeURIComponent(marketId)}?${query.toString()}`;
}

/**
 * Reads `?outcome=ID&position=no&side=sell&amount=10&limit=45&expires=1D`. What is missing or
 * unknown is left out. The amount is dollars for a market buy, and shares for any other order.
 */
export function draftFromLink(market: MarketView, link: URLSearchParams): Draft {
  const word = (name: string): string => link.get(name)?.trim().toLowerCase() ?? '';
  const named = market.outcomes.find(({ id, name }) =>
    [id.toLowerCase(), name.toLowerCase()].includes(word('outcome')),
  );
  const [first] =
    market.outcomes.length === 2 ? listedOutcomes(market) : byProbability(market.outcomes);
  const contract = choiceOf(market, {
    outcomeId: (named ?? first)?.id ?? '',
    position: word('position') === 'no' ? 'no' : 'yes',
  });
  const size = word('amount').replace(/^\$/, '');
  const blank = blankDraft(contract, word('side') === 'sell' ? 'sell' : 'buy');
  if (!link.has('limit')) return { ...blank, [blank.side === 'sell' ? 'shares' : 'amount']: size };
  const expires = LINK_LIFETIMES.find((range) => range.toLowerCase() === word('expires'));
  const lifetimeMs = expires ? RANGE_MS[expires] : null;
  return { ...blank, kind: 'limit', shares: size, limitCents: word('limit'), lifetimeMs };
}
