// Each reads one cell of an import, or throws why it cannot.
import type { z } from 'zod';
import { validate } from '../../../http/validation.ts';
import { readNumber } from '../../../platform/sheets/spellings.ts';
import { HunchError } from '../../../shared/errors.ts';
import { formatShortDollars } from '../../../shared/format.ts';
import { MIN_LIQUIDITY } from '../../../shared/limits.ts';
import { findCategory, withRetired, type Category } from '../../../shared/markets/categories.ts';
import { splitTags, typedTagsProblem } from '../../../shared/markets/tags.ts';
import { appearanceOf } from '../../../shared/markets/visible-text.ts';
import { parseMicros, type Micros } from '../../../shared/money.ts';
import type { Categories } from '../categories/read.ts';

/** Its message is a sentence. */
export class CellError extends Error {}

const QUOTED_LENGTH = 60;

export function shortened(value: string): string {
  const characters = Array.from(value.replace(/\s+/g, ' '));
  const start = characters.slice(0, QUOTED_LENGTH).join('');
  return characters.length > QUOTED_LENGTH ? `${start}…` : start;
}

/** Never lets a file's control characters reach a terminal. */
export const quoted = (value: string): string => JSON.stringify(shortened(value));

/** By the API's own rule for that field. */
export function readText(field: z.ZodType<string>, text: string, name = 'It'): string {
  if (text.includes('\ufffd')) {
    throw new CellError('A character cannot be read. Save the file as "CSV UTF-8".');
  }
  try {
    return validate(field, text);
  } catch (error) {
    if (!(error instanceof HunchError)) throw error;
    throw new CellError(`${error.message.replace('The input', () => name)}.`);
  }
}

/** By its slug or its name. A retired one gives the category that has its markets. */
export function readCategory(text: string, categories: Categories): Category {
  const written = appearanceOf(text);
  const named = [...categories, ...withRetired(categories)].find(({ slug, name, emoji }) =>
    [slug, name, `${emoji} ${name}`].map(appearanceOf).includes(written),
  );
  const category = named && findCategory(categories, named.slug);
  if (category) return category;
  throw new CellError(`Use one of: ${categories.map(({ name }) => name).join(', ')}.`);
}

export function readTags(text: string): string[] {
  const problem = typedTagsProblem(text);
  if (problem) throw new CellError(problem);
  return splitTags(text);
}

const CURRENCY = /^(?:us\$|usdc?|\$)\s*|\s*(?:us\$|usdc?|\$)$/i;
/** $25 and $25,000 could both fund a market, whereas 1.500 can only be $1,500. */
const THOUSANDS_OR_DECIMALS = /^(\d{2,3})([.,])(\d{3})$/;

/** Spreadsheets that put commas between cells never put one before decimals. */
export function readLiquidity(text: string, delimiter: string): Micros {
  const figure = text.replace(CURRENCY, '').replace(/([.,]\d\d)0{2,}$/, '$1');
  const [, whole = '', mark, rest = ''] = THOUSANDS_OR_DECIMALS.exec(figure) ?? [];
  if (mark && !(mark === ',' && delimiter === ',')) {
    const small = Number(`${whole}.${rest}`).toFixed(2);
    throw new CellError(`It could be read two ways. Write ${whole}${rest} or ${small}.`);
  }
  const dollars = /^0[.,]/.test(figure) ? 0 : readNumber(figure);
  if (dollars === undefined) throw new CellError('Write an amount of dollars, such as 100.50.');
  const parsed = parseMicros(dollars);
  if (!parsed.ok) throw new CellError(`It ${parsed.problem}.`);
  if (parsed.value >= MIN_LIQUIDITY) return parsed.value;
  throw new CellError(`A market needs at least ${formatShortDollars(MIN_LIQUIDITY)}.`);
}
