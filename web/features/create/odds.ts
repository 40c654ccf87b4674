import { MAX_LENGTH, MIN_OUTCOMES } from '#shared/limits';
import { fillOdds, ODDS_TOLERANCE } from '#shared/markets/opening-odds';
import { abs, ONE, sum, TICK, toDecimal, type Micros } from '#shared/money';
import { readHundredths, type TypedAmount } from '../../ui/forms/amount.ts';
import { textProblem } from '../../ui/forms/textLength.ts';
import type { Draft, OutcomeDraft } from './draft.ts';

export interface OpeningOutcome {
  /** Its place in the form, where blank rows lie between. */
  row: number;
  name: string;
  probability: Micros;
  problems: { name?: string; chance?: string };
}

export interface Odds {
  outcomes: OpeningOutcome[];
  /** What is wrong with the list as a whole. */
  problem?: string;
}

export const OTHER = 'Other';

export const isOther = ({ name }: { name: string }): boolean =>
  name.trim().toLowerCase() === OTHER.toLowerCase();

export function readChance(typed: string): TypedAmount {
  const { value, error } = readHundredths(typed, 'The chance');
  if (value === undefined) return { error: error && `${error}.` };
  const probability = value / 100n;
  return probability < TICK || probability > ONE - TICK
    ? { error: 'The chance must be from 0.1% to 99.9%.' }
    : { value: probability };
}

/** `33.3`, as a chance field holds it. */
export function asPercent(probability: Micros): string {
  return toDecimal(((probability + TICK / 2n) / TICK) * TICK * 100n);
}

function yesNoOdds(typed: string): Odds {
  const { value, error = 'Give Yes a chance.' } = readChance(typed);
  const yes = value ?? ONE / 2n;
  return {
    outcomes: [
      { row: 0, name: 'Yes', probability: yes, problems: value ? {} : { chance: error } },
      { row: 1, name: 'No', probability: ONE - yes, problems: {} },
    ],
  };
}

function listProblem(prices: Micros[]): string | undefined {
  if (prices.length < MIN_OUTCOMES) return `Name at least ${MIN_OUTCOMES} outcomes.`;
  if (abs(ONE - sum(prices)) > ODDS_TOLERANCE) {
    return `The chances add up to ${toDecimal(sum(prices) * 100n)}%. Make that 100%, or leave some blank.`;
  }
  return prices.some((price) => price < TICK)
    ? 'Leave at least 0.1% for each outcome whose chance is blank.'
    : undefined;
}

function listedOdds(rows: OutcomeDraft[]): Odds {
  const used = rows
    .map(({ name, chance }, row) => ({ row, name: name.trim(), chance: readChance(chance) }))
    .filter(({ name, chance }) => name || chance.value || chance.error);
  const prices = fillOdds(used.map(({ chance }) => chance.value));
  const keys = used.map(({ name }) => name.normalize('NFC').toLowerCase());

  const outcomes = used.map(({ row, name, chance }, index) => {
    const isRepeat = keys.slice(0, index).some((key) => key === keys[index]);
    const nameProblem =
      textProblem(name, MAX_LENGTH.outcomeName, 'Name this outcome.') ??
      (isRepeat ? 'Another outcome has this name.' : undefined);
    const problems = { name: nameProblem, chance: chance.error };
    return { row, name, probability: prices[index] ?? 0n, problems };
  });
  return { outcomes, problem: listProblem(prices) };
}

export function oddsOf(draft: Pick<Draft, 'kind' | 'yesChance' | 'outcomes'>): Odds {
  return draft.kind === 'yes-no' ? yesNoOdds(draft.yesChance) : listedOdds(draft.outcomes);
}

export function areOddsValid({ outcomes, problem }: Odds): boolean {
  return !problem && outcomes.every(({ problems }) => !problems.name && !problems.chance);
}

/** The first outcome's price after the market's first bet, on it. For display: the engine fills. */
export function priceAfterBet(prices: Micros[], liquidity: Micros, bet: Micros): Micros {
  const chances = prices.map((price) => Number(price) / Number(ONE));
  const depth = Number(liquidity) / -Math.log(Math.min(...chances));
  const against = (1 - (chances[0] ?? 0)) * Math.exp(-Number(bet) / depth);
  return ONE - BigInt(Math.ceil(against * Number(ONE)));
}
