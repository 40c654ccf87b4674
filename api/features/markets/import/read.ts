// A spreadsheet of markets. Every wrong cell is reported, so that one pass can mend them all.
import { stripVTControlCharacters } from 'node:util';
import { transitions } from '../../../exchange/index.ts';
import { derivedId } from '../../../platform/ids.ts';
import { columnKey, readTable, sheetText, type SheetRow } from '../../../platform/sheets/sheet.ts';
import { UnreadableError } from '../../../platform/sheets/unreadable.ts';
import { requiredText } from '../../../shared/endpoints/fields.ts';
import type { ImportPreview } from '../../../shared/endpoints/import.ts';
import { marketEndpoints } from '../../../shared/endpoints/markets.ts';
import { MAX_LENGTH } from '../../../shared/limits.ts';
import type { Category } from '../../../shared/markets/categories.ts';
import * as limits from '../../../shared/markets/import.ts';
import { appearanceOf } from '../../../shared/markets/visible-text.ts';
import type { Categories } from '../categories/read.ts';
import { planMarket, type PlannedMarket } from '../create.ts';
import * as cells from './cells.ts';
import { endDateReader, type DateRules, type EndDate } from './end-dates.ts';
import { readOdds, readOutcomes } from './outcomes.ts';

export type Problem = ImportPreview['problems'][number];

export interface ImportedMarket extends PlannedMarket {
  row: number;
  category: Category;
  writtenEnd: string;
  oddsAdjusted: boolean;
}

export interface Sheet {
  markets: ImportedMarket[];
  problems: Problem[];
  ignored: string[];
}

const FIELDS = marketEndpoints.createMarket.input.shape;
const RULES = requiredText(MAX_LENGTH.rules);

/** To pass over a column named `Probabilities` would open markets at odds that nobody chose. */
const OPTIONAL_HEADERS = {
  description: /^(description|background)/,
  outcomes: /^(outcomes?|options|answers|choices)$/,
  odds: /^(opening|starting|initial|outcome)?(odds|probabilit|chance|prices)/,
  tags: /^tags?$/,
  end_time: /^(end)?time$/,
  time_zone: /^(timezone|zone|tz)$/,
};
type Column = (typeof limits.REQUIRED_COLUMNS)[number] | keyof typeof OPTIONAL_HEADERS;
type Cells = (column: Column) => string;

/** The header, as the file writes it, of each column that it has. */
function headersOf(written: string[]): Map<Column, string> {
  const patterns = [
    ...limits.REQUIRED_COLUMNS.map((name) => [name, new RegExp(`^${columnKey(name)}$`)]),
    ...Object.entries(OPTIONAL_HEADERS),
  ] as [Column, RegExp][];
  return new Map(
    patterns.flatMap(([column, pattern]): [Column, string][] => {
      const [header, second] = written.filter((name) => pattern.test(columnKey(name)));
      if (second !== undefined) throw new UnreadableError(`It has two columns for ${column}.`);
      return header === undefined ? [] : [[column, header]];
    }),
  );
}

function cellsOf({ cell, written }: SheetRow, headers: Map<Column, string>): Cells {
  const under = (column: Column): string => {
    const header = headers.get(column);
    if (header === undefined) return '';
    // A formula that failed must not pass for even odds, or for Yes and No.
    const isStrict = column === 'odds' || column === 'outcomes';
    return stripVTControlCharacters(
      isStrict ? written(header).replace(/^[-—]$/, '') : cell(header),
    );
  };
  const end = (['end_date', 'end_time', 'time_zone'] as const).map(under).filter(Boolean);
  return (column) => (column === 'end_date' ? end.join(' ') : under(column));
}

/** A total, a footnote or a heading. A question that stands alone is a market left unfinished. */
function isAside(cell: Cells): boolean {
  const columns = ['title', 'rules', 'category', 'end_date', 'description', 'outcomes'] as const;
  const [text = '', another] = columns.map(cell).filter(Boolean);
  if (another !== undefined || text.endsWith('?') || cell('outcomes') !== '') return false;
  const hasFigures = cell('liquidity') !== '' || cell('odds') !== '';
  return !hasFigures || /^((grand |sub)?totals?|sum)?:?$/i.test(text);
}

interface Context {
  categories: Categories;
  delimiter: string;
  readEndDate: (text: string) => EndDate;
  problems: Problem[];
}

function readRow(row: number, cell: Cells, context: Context): ImportedMarket | undefined {
  const { categories, delimiter, readEndDate, problems } = context;
  function read<Value>(column: Column, reader: (text: string) => Value): Value | undefined {
    try {
      return reader(cell(column));
    } catch (error) {
      if (!(error instanceof cells.CellError)) throw error;
      problems.push({ row, column, value: cells.shortened(cell(column)), message: error.message });
      return undefined;
    }
  }

  const title = read('title', (text) => cells.readText(FIELDS.title, text.replace(/\s+/g, ' ')));
  const rules = read('rules', (text) => cells.readText(RULES, text));
  const category = read('category', (text) => cells.readCategory(text, categories));
  const end = read('end_date', readEndDate);
  const liquidity = read('liquidity', (text) => cells.readLiquidity(text, delimiter));
  const description = read('description', (text) => cells.readText(FIELDS.description, text));
  const names = read('outcomes', readOutcomes);
  const odds = names && read('odds', (text) => readOdds(text, names.length));
  const tags = read('tags', cells.readTags);
  if (!title || !rules || !category || !end || !liquidity || !odds || !tags) return undefined;
  if (description === undefined) return undefined;

  const outcomes = names.map((name, outcome) => ({
    name,
    probability: odds.prices[outcome],
    other: names.length > 2 && name.toLowerCase() === 'other',
  }));
  // Neither the importer nor the default zone is part of it, so no second import can repeat it.
  const id = derivedId('import', appearanceOf(title), String(end.wallClock));
  const wording = { title, description, rules, category: category.slug, tags };
  const planned = planMarket(id, {
    ...wording,
    endDate: new Date(end.endsAt),
    liquidity,
    outcomes,
  });
  return { ...planned, row, category, writtenEnd: cell('end_date'), oddsAdjusted: odds.isAdjusted };
}

function repeatsAmong(markets: ImportedMarket[]): Problem[] {
  return markets.flatMap(({ row, opening, listing }) => {
    const first = markets.find((market) => market.opening.id === opening.id)?.row;
    if (first === row) return [];
    const message = `Row ${first ?? row} has the same question and end date.`;
    return { row, column: 'title', value: cells.shortened(listing.title), message };
  });
}

export function readMarkets(bytes: Uint8Array, categories: Categories, dates: DateRules): Sheet {
  if (bytes.length > limits.MAX_IMPORT_BYTES) throw new UnreadableError(limits.IMPORT_TOO_LARGE);
  const table = readTable(sheetText(bytes), [...limits.REQUIRED_COLUMNS]);
  const headers = headersOf(table.headers);
  const known = new Set(headers.values());
  const ignored = table.headers
    .filter((header) => header !== '' && !known.has(header))
    .map((header) => `The column ${cells.quoted(header)}`);

  const rows = table.rows.flatMap((sheetRow) => {
    const { row } = sheetRow;
    const cell = cellsOf(sheetRow, headers);
    if (!isAside(cell)) return { row, cell };
    const start = table.headers.map(sheetRow.written).find(Boolean) ?? '';
    ignored.push(`Row ${row}, ${cells.quoted(start)}`);
    return [];
  });
  if (rows.length === 0) throw new UnreadableError('It has no markets under its header.');
  if (rows.length > limits.MAX_IMPORT_ROWS) {
    const most = `An import takes ${limits.MAX_IMPORT_ROWS}, so split it into several files.`;
    throw new UnreadableError(`It has ${rows.length} markets. ${most}`);
  }

  const problems: Problem[] = [];
  const readEndDate = endDateReader(
    rows.map(({ cell }) => cell('end_date')),
    dates,
  );
  const context = { categories, delimiter: table.delimiter, readEndDate, problems };
  const markets = rows.flatMap(({ row, cell }) => readRow(row, cell, context) ?? []);
  const words = markets.flatMap(({ listing }) => transitions.wordsOf(listing)).length;
  if (words > limits.MAX_IMPORT_WORDS) {
    const most = `An import takes ${limits.MAX_IMPORT_WORDS}, so split it into several files.`;
    throw new UnreadableError(`Its markets have ${words} words to search by. ${most}`);
  }
  return { markets, problems: [...problems, ...repeatsAmong(markets)], ignored };
}
