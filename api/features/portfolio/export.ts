import { Readable } from 'node:stream';
import type { Connection } from 'mongoose';
import { marketsOf } from '../../exchange/index.ts';
import type { Download } from '../../http/route.ts';
import { transactions, type TransactionRow } from '../../ledger/index.ts';
import type { Micros } from '../../shared/money.ts';
import { HEADER, openingRow, statementRow, toCsv } from './export-rows.ts';

const LINES_AT_ONCE = 500;

/** From `from`, up to but not including `to`. */
interface Range {
  from?: Date;
  to?: Date;
}

interface ExportRequest extends Range {
  filename?: string;
  check?: boolean;
}

interface Bounds {
  opening: Micros;
  /** The ids of the first and last lines in the range, if it has any. */
  first: string | null;
  last: string | null;
}

/** One pass, which also fixes where the file ends, however much is traded while it downloads. */
async function findBounds(db: Connection, accountId: string, range: Range): Promise<Bounds> {
  const isEarlier = { $lt: ['$createdAt', range.from?.getTime() ?? -Infinity] };
  const idInRange = { $cond: [isEarlier, null, '$_id'] };
  const [bounds] = await transactions.model(db).aggregate<Bounds>([
    { $match: { accountId, ...(range.to && { createdAt: { $lt: range.to.getTime() } }) } },
    {
      $group: {
        _id: null,
        opening: { $sum: { $cond: [isEarlier, '$cashChange', 0n] } },
        first: { $min: idInRange },
        last: { $max: idInRange },
      },
    },
  ]);
  return bounds ?? { opening: 0n, first: null, last: null };
}

/** Holds no cursor between pages, so a reader may be as slow as it likes. */
async function* csvOf(
  db: Connection,
  accountId: string,
  { from, to }: Range,
  { opening, first, last }: Bounds,
): AsyncGenerator<string> {
  yield HEADER + toCsv(from ? [openingRow(from, opening)] : []);
  if (first === null || last === null) return;

  // By time as well as by id, since processes' clocks differ and ranges must not overlap.
  const createdAt = { $gte: from?.getTime() ?? -Infinity, $lt: to?.getTime() ?? Infinity };
  let start: { $gte: string } | { $gt: string } = { $gte: first };
  let balance = opening;
  for (;;) {
    const query = transactions
      .model(db)
      .find({ accountId, createdAt, _id: { ...start, $lte: last } });
    const lines: TransactionRow[] = await query.sort({ _id: 1 }).limit(LINES_AT_ONCE).lean();
    const market = await marketsOf(db, lines);
    yield toCsv(lines.map((line) => statementRow(line, market, (balance += line.cashChange))));
    const lastRead = lines[LINES_AT_ONCE - 1];
    if (!lastRead) return;
    start = { $gt: lastRead._id };
  }
}

export async function exportStatement(
  db: Connection,
  accountId: string,
  { filename = 'hunch-statement.csv', check, ...range }: ExportRequest,
): Promise<Download> {
  if (check) return { filename, content: Readable.from(HEADER) };
  const bounds = await findBounds(db, accountId, range);
  // As bytes, so that the stream reads ahead by one page and not by sixteen.
  const content = Readable.from(csvOf(db, accountId, range, bounds), { objectMode: false });
  return { filename, content };
}
