import type { ResultKind } from '#shared/markets/trading';
import { fromDecimal, ONE, sum, toDecimal, type Micros } from '#shared/money';
import type { MarketView } from '#shared/views';
import type { ResultTerms } from '../../data/queries/resolution.ts';
import { readHundredths, type TypedAmount } from '../../ui/forms/amount.ts';

/** A result as it is being typed. Only an operator can reject. */
export interface ResultDraft {
  kind: ResultKind | 'reject';
  winnerId: string | null;
  /** What a share pays in a split, by outcome id. Blank is nothing. */
  cents: Record<string, string>;
  evidence: string;
}

export interface ResultProblems {
  winner?: string;
  /** With the outcome whose figure is at fault, if one is. */
  split?: { message: string; outcomeId?: string };
}

export interface ReadResult {
  /** Present when there is no problem. */
  terms?: ResultTerms;
  problems: ResultProblems;
}

export const BLANK_RESULT: ResultDraft = {
  kind: 'winner',
  winnerId: null,
  cents: {},
  evidence: '',
};

const readCents = (typed = ''): TypedAmount => readHundredths(typed, 'A payout');
const asCents = (payout: Micros): string => toDecimal(payout * 100n);

/** Shares the dollar among the outcomes that have a figure, or among all if fewer than two do. */
export function evenSplit({ outcomes }: MarketView, cents: ResultDraft['cents']): typeof cents {
  const named = outcomes.filter(({ id }) => readCents(cents[id]).value);
  const sharing = named.length > 1 ? named : outcomes;
  const count = BigInt(sharing.length);
  return Object.fromEntries(
    sharing.map(({ id }, index) => [id, asCents(ONE / count + (index < ONE % count ? 1n : 0n))]),
  );
}

/** The prices are in the outcomes' order. */
export function splitAt({ outcomes }: MarketView, prices: string[]): ResultDraft['cents'] {
  return Object.fromEntries(
    outcomes.map(({ id }, index) => [id, asCents(fromDecimal(prices[index] ?? '0'))]),
  );
}

function readSplit(
  { outcomes }: MarketView,
  cents: ResultDraft['cents'],
): { payouts?: string[]; split?: ResultProblems['split'] } {
  const payouts: Micros[] = [];
  for (const { id: outcomeId } of outcomes) {
    const { value = 0n, error } = readCents(cents[outcomeId]);
    const message = value % 100n === 0n ? error : 'A payout has at most 4 decimal places';
    if (message) return { split: { message: `${message}.`, outcomeId } };
    payouts.push(value / 100n);
  }
  if (sum(payouts) === ONE) return { payouts: payouts.map(toDecimal) };
  return { split: { message: `The payouts must add up to 100¢, not ${asCents(sum(payouts))}¢.` } };
}

export function readResult(market: MarketView, draft: ResultDraft): ReadResult {
  const { kind, winnerId, evidence } = draft;
  const { payouts, split } = kind === 'split' ? readSplit(market, draft.cents) : {};
  const problems = {
    winner: kind === 'winner' && !winnerId ? 'Choose the outcome that won.' : undefined,
    split,
  };
  if (Object.values(problems).some(Boolean)) return { problems };

  const choices = {
    winner: { outcome: winnerId ?? undefined },
    split: { payouts },
    void: { void: true },
    reject: { reject: true },
  };
  return { terms: { ...choices[kind], evidence }, problems };
}
