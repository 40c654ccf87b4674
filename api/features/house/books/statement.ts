// The house gets a line for every order that pays a fee, so its statement adds them up by day.
import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import type { Download } from '../../../http/route.ts';
import { inSnapshot } from '../../../ledger/index.ts';
import { HunchError, invalidField } from '../../../shared/errors.ts';
import type { MarketKind } from '../../../shared/house.ts';
import { toDecimal, type Micros } from '../../../shared/money.ts';
import { DAY, inUtc } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import {
  cashChangeIn,
  combine,
  measuresIn,
  periodOf,
  readAllTime,
  readPeriods,
} from './periods.ts';
import type { Sums } from './tables.ts';
import { tally } from './tally.ts';

const COLUMNS = ['date', 'type', 'market_kind', 'cash', 'balance', 'realized_profit'] as const;
type Row = Partial<Record<(typeof COLUMNS)[number], string | Micros>>;

/** These move the host's money from one pocket to another. */
const TRANSFERS = ['deposit', 'funding', 'liquidity', 'withdrawal', 'withdrawal_returned'];

/** Money in comes before money out, so that the balance never dips below zero within a day. */
function entriesIn(sums: Sums): (Row & { cash: Micros })[] {
  // A pool that was lost whole returns nothing, and still realizes its loss.
  const returns = measuresIn(sums)
    .filter(([measure]) => measure.startsWith('pools:'))
    .map(([measure]) => [measure.replace('pools', 'cash:liquidity_return'), 0n] as const);
  return [...new Map<string, Micros>([...returns, ...measuresIn(sums)])]
    .filter(([measure]) => measure.startsWith('cash:'))
    .sort(([a, ofA], [b, ofB]) => Number(ofA < 0n) - Number(ofB < 0n) || a.localeCompare(b))
    .map(([measure, cash]) => {
      const [, type, kind] = measure.split(':') as [string, string, MarketKind];
      const profit = type === 'liquidity_return' ? (sums[`pools:${kind}`] ?? 0n) : cash;
      return {
        type,
        cash,
        ...(kind !== 'none' && { market_kind: kind }),
        ...(!TRANSFERS.includes(type) && { realized_profit: profit }),
      };
    });
}

export async function exportHouseStatement({ db, now }: Deps, asked?: string): Promise<Download> {
  const month = asked ?? periodOf('month', now());
  if (month > periodOf('month', now())) throw invalidField('month', 'That month has not begun.');
  const isBehind = await tally(db);

  const { opening, days } = await inSnapshot(db, async (session) => {
    const { sums, at } = await readAllTime(db, session);
    if (isBehind && periodOf('month', at) <= month) {
      const message = `History has been counted only up to ${inUtc(at)}. Try again in a minute.`;
      throw new HunchError('unavailable', message);
    }
    const since = await readPeriods(db, 'month', { first: month }, session);
    return {
      opening: cashChangeIn(sums) - cashChangeIn(combine(since.values())),
      days: await readPeriods(db, 'day', { first: month, last: `${month}-31` }, session),
    };
  });

  let balance = opening;
  const rows: Row[] = [{ date: `${month}-01`, type: 'opening_balance', balance }];
  for (const [date, sums] of days) {
    for (const entry of entriesIn(sums)) {
      balance += entry.cash;
      rows.push({ date, ...entry, balance });
    }
  }
  const start = new Date(month);
  const lastDay = Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + 1) - DAY;
  rows.push({ date: periodOf('day', Math.min(lastDay, now())), type: 'closing_balance', balance });

  const csv = stringify(rows, {
    columns: [...COLUMNS],
    header: true,
    record_delimiter: 'windows',
    cast: { bigint: toDecimal },
  });
  return { filename: `hunch-house-${month}.csv`, content: Readable.from(csv) };
}
