// A table, however a spreadsheet has saved it.
import { CsvError, parse, type Info, type Options } from 'csv-parse/sync';
import { decodeText } from '../system/text.ts';
import { UnreadableError } from './unreadable.ts';

export interface SheetRow {
  /** In the text. A cell that holds line breaks puts it past `row`. */
  line: number;
  /** As a spreadsheet numbers it. */
  row: number;
  /** The trimmed cell under a column. Empty if the cell is blank or the column is absent. */
  cell: (column: string) => string;
  /** The same, but a stand-in for a value, such as `#N/A`, is left as it is. */
  written: (column: string) => string;
}

export interface Table {
  headers: string[];
  delimiter: string;
  rows: SheetRow[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_LINES = 30;
const BLANK = /^(#?n\/?a|null|none|nan|-|—)?$/i;

/** `Home Team`, `homeTeam` and `home_team` are one column. */
export const columnKey = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

export function sheetText(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (text.trim() === '') throw new UnreadableError('It is empty.');
  if (text.startsWith('PK\x03\x04')) {
    throw new UnreadableError('It is a workbook or a ZIP archive. Save the sheet as CSV.');
  }
  if (/^.*\0/.test(text)) throw new UnreadableError('It is not UTF-8 text. Save it as that.');
  return text;
}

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
export function readTable(saved: string, required: string[]): Table {
  const text = saved.replace(/\r\n?/g, '\n');
  const { line: headerLine, delimiter } = findHeader(text, required);
  const table = text.split('\n').fill('', 0, headerLine - 1);
  const [header, ...body] = records(table.join('\n'), { delimiter, skip_empty_lines: true });
  const headers = header?.record.map((name) => name.trim()) ?? [];
  const columns = headers.map(columnKey);
  const width = headers.findLastIndex(Boolean) + 1;

  const rows = body.flatMap(({ record, info }) => {
    const written = (column: string): string =>
      record[columns.indexOf(columnKey(column))]?.trim() ?? '';
    const cell = (column: string): string => (BLANK.test(written(column)) ? '' : written(column));
    const isEmpty = record.slice(0, width).every((value) => BLANK.test(value.trim()));
    if (isEmpty || required.every((name) => columnKey(cell(name)) === columnKey(name))) return [];
    const line = info.lines;
    if (record.slice(width).some((extra) => extra.trim() !== '')) {
      throw new UnreadableError(`Line ${line} has more cells than the header has columns.`);
    }
    return { line, row: info.records + info.empty_lines, cell, written };
  });
  return { headers, delimiter, rows };
}

export const readSheet = (saved: string, required: string[]): SheetRow[] =>
  readTable(saved, required).rows;
