import { requiredVisibleText } from '../../../shared/endpoints/fields.ts';
import { at } from '../../../shared/invariant.ts';
import { MAX_LENGTH, MAX_OUTCOMES, MIN_OUTCOMES } from '../../../shared/limits.ts';
import { appearanceOf } from '../../../shared/markets/visible-text.ts';
import { abs, ONE, sum, type Micros } from '../../../shared/money.ts';
import { scaledPrices } from '../opening-prices.ts';
import { CellError, quoted, readText } from './cells.ts';

const OUTCOME_NAME = requiredVisibleText(MAX_LENGTH.outcomeName);
/** Odds are read in billionths, which keeps a long shot's digits until it is raised. */
const UNIT = 1_000_000_000n;
const TOLERANCE_PERCENT = 2n;
const ODDS = /^((?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,2})?)\s*(%|¢|c)?$/i;

/** A list with no `|` may be set out in lines, or with semicolons. */
function itemsOf(text: string): string[] {
  const separator = ['|', '\n', ';'].find((each) => text.includes(each)) ?? '|';
  const items = text.split(separator).map((item) => item.trim());
  return items.slice(items.findIndex(Boolean), items.findLastIndex(Boolean) + 1);
}

export function readOutcomes(text: string): string[] {
  if (text === '' || /^yes\s*[/,]\s*no$/i.test(text)) return ['Yes', 'No'];
  const items = itemsOf(text);
  if (items.length < MIN_OUTCOMES || items.length > MAX_OUTCOMES) {
    const wanted = `${MIN_OUTCOMES} to ${MAX_OUTCOMES} outcomes, with | between them`;
    throw new CellError(`List ${wanted}. This has ${items.length}.`);
  }
  const names = items.map((item, index) => readText(OUTCOME_NAME, item, `Outcome ${index + 1}`));
  const appearances = names.map(appearanceOf);
  const repeated = names.find((_, index) => appearances.indexOf(at(appearances, index)) < index);
  if (repeated) throw new CellError(`The outcome ${quoted(repeated)} is repeated.`);
  return names;
}

function readFigure(item: string): bigint {
  const figure = ODDS.exec(item.normalize('NFKC'))?.[1];
  const value = Number(figure?.replace(',', '.'));
  // Past 100, so that a sum of 102 can be one figure.
  if (value < 1_000) return BigInt(Math.round(value * Number(UNIT)));
  throw new CellError(
    `${quoted(item)} is not a chance. Write 40%, 40 or 0.4, with | between them.`,
  );
}

/** One figure for two outcomes is the chance of the first. */
function withTheOther(first: bigint, isPercent: boolean): bigint[] {
  if (first === UNIT && !isPercent) throw new CellError('It could be 1% or 100%. Add a % sign.');
  const whole = isPercent || first > UNIT ? 100n * UNIT : UNIT;
  if (first > whole) throw new CellError('A chance is at most 100%.');
  return [first, whole - first];
}

export interface Odds {
  prices: Micros[];
  /** By more than rounding. */
  isAdjusted: boolean;
}

/** Their sum shows whether they are percentages or fractions. With none, all are even. */
export function readOdds(text: string, outcomeCount: number): Odds {
  if (text === '') {
    return { prices: scaledPrices(Array<bigint>(outcomeCount).fill(1n)), isAdjusted: false };
  }
  const isPercent = /[%％¢c]/i.test(text);
  const figures = itemsOf(text.replaceAll(/(?<=%)\s*[,/ ]\s*(?=\d)/g, '|')).map(readFigure);
  const [first = 0n] = figures;
  const weights =
    figures.length === 1 && outcomeCount === 2 ? withTheOther(first, isPercent) : figures;
  if (weights.length !== outcomeCount) {
    throw new CellError(`There are ${outcomeCount} outcomes, but odds for ${figures.length}.`);
  }

  const total = sum(weights);
  const whole = isPercent || total > 2n * UNIT ? 100n * UNIT : UNIT;
  if (abs(total - whole) * 100n > whole * TOLERANCE_PERCENT) {
    const percent = Number((total * 1_000_000n) / whole) / 10_000;
    throw new CellError(
      `They add up to ${percent}%, and must be within ${TOLERANCE_PERCENT}% of 100%.`,
    );
  }
  const prices = scaledPrices(weights);
  const isMoved = (weight: bigint, outcome: number): boolean =>
    abs((weight * ONE) / whole - (prices[outcome] ?? 0n)) > BigInt(outcomeCount);
  return { prices, isAdjusted: weights.some(isMoved) };
}
