import { MAX_LENGTH, MIN_LIQUIDITY, MIN_OUTCOMES } from '#shared/limits';
import { splitTags, typedTagsProblem } from '#shared/markets/tags';
import { toDecimal, type Micros } from '#shared/money';
import type { NewMarket } from '../../data/queries/creation.ts';
import { readAmount } from '../../ui/forms/amount.ts';
import { textProblem } from '../../ui/forms/textLength.ts';
import { formatShortDollars } from '../../ui/text/format.ts';
import type { Draft } from './draft.ts';
import { readEndDate } from './endDate.ts';
import { areOddsValid, isOther, oddsOf, type Odds } from './odds.ts';

/** The source is stored as the last line of the rules, so the two share one limit. */
const SOURCE_LIMIT = 400;
export const RULES_LIMIT = MAX_LENGTH.rules - SOURCE_LIMIT - 100;

export const IF_EMPTY = { title: 'Ask a question.', rules: 'Say what decides the result.' };

type Field =
  'title' | 'category' | 'tags' | 'description' | 'rules' | 'source' | 'endDate' | 'liquidity';
export type Problems = Partial<Record<Field, string>>;

export interface ParsedMarket {
  odds: Odds;
  end: Date | undefined;
  liquidity: Micros | undefined;
  problems: Problems;
  /** Present when nothing is wrong. */
  market: NewMarket | undefined;
}

export const oneLine = (text: string): string => text.trim().replace(/\s+/g, ' ');

const imageIdOf = ({ image }: Pick<Draft, 'image'>): { imageId?: string } =>
  image ? { imageId: image.id } : {};

function endProblem(end: Date | undefined, now: number): string | undefined {
  if (!end) return 'Choose the date and time when trading stops.';
  return end.getTime() <= now ? 'The end date must be in the future.' : undefined;
}

export function readDraft(draft: Draft, now: number): ParsedMarket {
  const odds = oddsOf(draft);
  const end = readEndDate(draft);
  const { value = 0n, error } = readAmount(draft.liquidity, 'Liquidity');
  const liquidity = value >= MIN_LIQUIDITY ? value : undefined;
  const tooLittle = `Put in at least ${formatShortDollars(MIN_LIQUIDITY)}`;

  const problems = {
    title: textProblem(draft.title, MAX_LENGTH.title, IF_EMPTY.title),
    category: draft.category ? undefined : 'Choose a category.',
    tags: typedTagsProblem(draft.tags),
    description: textProblem(draft.description, MAX_LENGTH.description),
    rules: textProblem(draft.rules, RULES_LIMIT, IF_EMPTY.rules),
    source: textProblem(draft.source, SOURCE_LIMIT, 'Name where the result will be published.'),
    endDate: endProblem(end, now),
    liquidity: liquidity ? undefined : `${error ?? tooLittle}.`,
  };
  const parsed = { odds, end, liquidity, problems };
  if (!end || !liquidity || !areOddsValid(odds) || Object.values(problems).some(Boolean)) {
    return { ...parsed, market: undefined };
  }
  const market = {
    id: draft.id,
    title: oneLine(draft.title),
    description: draft.description,
    rules: `${draft.rules.trim()}\n\nSource: ${draft.source.trim()}`,
    category: draft.category,
    ...(draft.tags.trim() && { tags: splitTags(draft.tags) }),
    endDate: end.toISOString(),
    liquidity: toDecimal(liquidity),
    ...imageIdOf(draft),
    outcomes: odds.outcomes.map(({ row, name, probability }) => ({
      ...(draft.kind === 'multiple' && imageIdOf(draft.outcomes[row] ?? {})),
      name,
      probability: toDecimal(probability),
      ...(isOther({ name }) && odds.outcomes.length > MIN_OUTCOMES && { other: true }),
    })),
  };
  return { ...parsed, market };
}
