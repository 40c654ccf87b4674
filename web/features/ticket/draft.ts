import { fromDecimal, max, min, ONE, TICK, toDecimal, type Micros } from '#shared/money';
import type { Position, Side } from '#shared/trading';
import type { MarketView, OutcomeView } from '#shared/views';
import {
  byProbability,
  isYesNo,
  outcomeLabel,
  outcomePrice,
  outcomeTone,
  yesNoPair,
} from '../../ui/outcomes.ts';

/** What a trader can hold. With two outcomes it is always YES on one, as the server keeps it. */
export interface Stake {
  outcomeId: string;
  position: Position;
}

/** The ticket as the trader filled it in. Figures are the text that was typed. */
export interface Draft extends Stake {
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

export interface Choice extends Stake {
  label: string;
  tone: Position;
  palette: Position | 'brand';
  price: Micros;
}

export const LINK_FIELDS = ['outcome', 'position', 'side', 'amount'];

export function blankDraft({ outcomeId, position }: Stake, side: Side = 'buy'): Draft {
  const figures = { amount: '', shares: '', limitCents: '' };
  return { outcomeId, position, side, kind: 'market', lifetimeMs: null, ...figures };
}

export function isSameStake(a: Stake, b: Stake): boolean {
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
export function choiceOf(market: MarketView, { outcomeId, position }: Stake): Choice {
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
  const isOtherStake = !isSameStake(draft, next);
  if (change.limitCents === undefined && (isOtherStake || next.kind !== draft.kind)) {
    next.limitCents = asLimitCents(price);
  }
  const isOtherSale = next.side !== draft.side || (isOtherStake && next.side === 'sell');
  if (change.shares === undefined && isOtherSale) next.shares = '';
  return next;
}

/** Reads `?outcome=ID&position=no&side=sell&amount=10`. What is missing or unknown is left out. */
export function draftFromLink(market: MarketView, link: URLSearchParams): Draft {
  const word = (name: string): string => link.get(name)?.trim().toLowerCase() ?? '';
  const named = market.outcomes.find(({ id, name }) =>
    [id.toLowerCase(), name.toLowerCase()].includes(word('outcome')),
  );
  const [first] =
    market.outcomes.length === 2 ? listedOutcomes(market) : byProbability(market.outcomes);
  const stake = choiceOf(market, {
    outcomeId: (named ?? first)?.id ?? '',
    position: word('position') === 'no' ? 'no' : 'yes',
  });
  const size = word('amount').replace(/^\$/, '');
  return word('side') === 'sell'
    ? { ...blankDraft(stake, 'sell'), shares: size }
    : { ...blankDraft(stake), amount: size };
}
