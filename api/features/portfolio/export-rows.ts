import { stringify } from 'csv-stringify/sync';
import {
  describeOutcome,
  realizedCostOf,
  type MarketLookup,
  type MarketRow,
} from '../../exchange/index.ts';
import type { TransactionRow } from '../../ledger/index.ts';
import { averagePrice, toDecimal, type Micros } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import { isRefundLine } from './statement.ts';

const COLUMNS = [
  'date',
  'time',
  'type',
  'status',
  'market',
  'outcome',
  'position',
  'shares',
  'price',
  'amount',
  'cash',
  'balance',
  'cost',
  'realized_profit',
  'id',
  'order_id',
  'market_id',
  'signature',
  'memo',
  'fee',
  'refund',
] as const;

/** An amount is a `bigint`, so that it is written as a number whatever its sign. */
type Row = Partial<Record<(typeof COLUMNS)[number], string | Micros | null>>;

/** Without the byte order mark, Excel reads the file in the machine's own code page. */
export const HEADER = `\uFEFF${COLUMNS.join(',')}\r\n`;

/** The apostrophe is among these so that a program can undo the marking. */
const BEGINS_LIKE_A_FORMULA = /^[\s=+\-@＝＋－＠']/u;
const MONTHS =
  'january february march april may june july august september october november december';
/** The words that a number, a date or a time of day can hold. */
const WORDS_OF_VALUES = new Set([
  ...MONTHS.split(' ').flatMap((month) => [month, month.slice(0, 3)]),
  ...['sept', 'am', 'pm', 'e'],
]);

/** Such as an outcome named 3-1 or Mar 1, which would both open as a date. */
function readsAsValue(text: string): boolean {
  if (!/\d/.test(text)) return /^(true|false)$/i.test(text);
  return (text.toLowerCase().match(/\p{L}+/gu) ?? []).every((word) => WORDS_OF_VALUES.has(word));
}

function asText(text: string | null | undefined): string | undefined {
  if (!text) return undefined;
  return BEGINS_LIKE_A_FORMULA.test(text) || readsAsValue(text) ? `'${text}` : text;
}

export function toCsv(rows: Row[]): string {
  return stringify(rows, {
    columns: [...COLUMNS],
    record_delimiter: 'windows',
    // Some spreadsheets also split at these, which would begin a cell in the middle of a text.
    quoted_match: /[;\t\r\n]/,
    cast: { bigint: toDecimal },
  });
}

function when(at: number): Row {
  const time = toIso(at);
  return { date: time.slice(0, time.indexOf('T')), time };
}

export function openingRow(from: Date, balance: Micros): Row {
  return { ...when(from.getTime()), type: 'opening_balance', cash: balance, balance };
}

function costAndProfit(line: TransactionRow, market?: MarketRow): Row {
  const { type, amount } = line;
  if (type === 'buy' || type === 'liquidity') return market ? { cost: amount } : {};
  const paid = market && realizedCostOf(line, market);
  return paid === undefined ? {} : { cost: paid, realized_profit: amount - paid };
}

export function statementRow(line: TransactionRow, lookUp: MarketLookup, balance: Micros): Row {
  const { marketId, holding, shares, amount } = line;
  const market = marketId ? lookUp(marketId) : undefined;
  return {
    ...when(line.createdAt),
    type: line.type,
    status: line.status,
    market: asText(market?.title),
    outcome: asText(market && holding && describeOutcome(market, holding.outcome).name),
    position: holding?.position,
    shares,
    price:
      shares && line.type !== 'split' && line.type !== 'conversion'
        ? averagePrice(amount, shares)
        : null,
    amount,
    cash: line.cashChange,
    balance,
    ...costAndProfit(line, market),
    id: line._id,
    order_id: asText(line.order?.id),
    market_id: asText(marketId),
    signature: line.txSignature,
    memo: asText(line.memo),
    fee: line.fee,
    refund: isRefundLine(line, market) ? 'true' : null,
  };
}
