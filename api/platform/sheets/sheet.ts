// A table, however a spreadsheet has saved it.
import { CsvError, parse, type Info, type Options } from 'csv-parse/sync';
import { UnreadableError } from './unreadable.ts';

export interface SheetRow {
  line: number;
  /** The trimmed cell under a column. Empty if the cell is blank or the column is absent. */
  cell: (column: string) => string;
}

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_LINES = 30;
const BLANK = /^(#?n\/?a|null|none|nan|-|—)?$/i;

/** `Home Team`, `homeTeam` and `home_team` are one column. */
const columnKey = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

function records(text: string, options: Options): { record: string[]; info: Info }[] {
  const lenient = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' };
  try {
    return parse(text, { ...lenient, ...options, info: true }) as never;
  } catch (error) {
    if (error instanceof CsvError) throw new UnreadableError(`It is not CSV. ${error.message}.`);
    throw error;
  }
}

/** The line and delimiter that give most of the required columns. A title may stand above it. */
function findHeader(text: string, required: string[]): { line: number; delimiter: string } {
  const candidates = text.split('\n', HEADER_WITHIN_LINES).flatMap((content, index) =>
    DELIMITERS.map((delimiter) => {
      const names = content.split(delimiter).map(columnKey);
      const missing = required.filter((column) => !names.includes(columnKey(column)));
      return { line: index + 1, delimiter, missing };
    }),
  );
  const best = candidates.reduce((a, b) => (b.missing.length < a.missing.length ? b : a));
  if (best.missing.length === 0) return best;
  throw new UnreadableError(
    best.missing.length === required.length
      ? `It has no header row with the columns ${required.join(', ')}.`
      : `The header on line ${best.line} has no column ${best.missing.join(' and no ')}.`,
  );
}

/** The rows under the header, without those that are empty or that repeat the header. */
export function readSheet(saved: string, required: string[]): SheetRow[] {
  const text = saved.replace(/\r\n?/g, '\n');
  const { line: headerLine, delimiter } = findHeader(text, required);
  const table = text.split('\n').fill('', 0, headerLine - 1);
  const [header, ...rows] = records(table.join('\n'), { delimiter, skip_empty_lines: true });
  const columns = header?.record.map(columnKey) ?? [];
  const width = columns.findLastIndex(Boolean) + 1;

  return rows.flatMap(({ record, info: { lines: line } }) => {
    const cell = (column: string): string => {
      const value = record[columns.indexOf(columnKey(column))]?.trim() ?? '';
      return BLANK.test(value) ? '' : value;
    };
    if (required.every((column) => [columnKey(column), ''].includes(columnKey(cell(column))))) {
      return [];
    }
    if (record.slice(width).some((extra) => extra.trim() !== '')) {
      throw new UnreadableError(`Line ${line} has more cells than the header has columns.`);
    }
    return { line, cell };
  });
}
