import { instantOf, readDateTime } from '../../../platform/sheets/date-times.ts';
import type { DateOrder } from '../../../platform/sheets/spellings.ts';
import type { DATE_ORDERS } from '../../../shared/markets/import.ts';
import type { Time } from '../../../shared/time.ts';
import { CellError } from './cells.ts';

export interface DateRules {
  /** Of the dates that name no zone. */
  timeZone: string;
  dateOrder?: (typeof DATE_ORDERS)[number] | undefined;
}

export interface EndDate {
  endsAt: Time;
  /** As written, whatever the zone. */
  wallClock: Time;
}

const ORDERS = { 'day-first': 'day first', 'month-first': 'month first' } as const;

/** Whether 1/2/2030 is in January: a date such as 25/12/2030 elsewhere in the file tells. */
function possibleOrders(column: string[]): DateOrder[] {
  const both = Object.values(ORDERS);
  const shown = column.flatMap((text) => {
    const fitting = both.filter((order) => readDateTime(text, order));
    return fitting.length === 1 ? fitting : [];
  });
  return shown.length > 0 ? [...new Set(shown)] : both;
}

/** Takes every date of the file, and gives a reader for each. */
export function endDateReader(column: string[], rules: DateRules): (text: string) => EndDate {
  const orders = rules.dateOrder ? [ORDERS[rules.dateOrder]] : possibleOrders(column);
  return (text) => {
    const [written, other] = orders.flatMap((order) => readDateTime(text, order) ?? []);
    if (!written) {
      const order = rules.dateOrder ? `It is not a ${rules.dateOrder} date. ` : '';
      throw new CellError(
        `${order}Write a date as 2030-01-31, 2030-01-31 17:00 or 2030-01-31 17:00 Europe/Lisbon.`,
      );
    }
    if (other && other.wallClock !== written.wallClock) {
      throw new CellError(
        'The file does not show whether the day or the month comes first. Choose the date order, or write dates as 2030-01-31.',
      );
    }
    const endsAt = instantOf(written, rules.timeZone);
    if (endsAt !== undefined) return { endsAt, wallClock: written.wallClock };
    throw new CellError(
      `Summer time in ${written.timeZone ?? rules.timeZone} leaves this time in doubt. Give a time with its offset, as in 17:00 +01:00.`,
    );
  };
}
