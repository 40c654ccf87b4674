import { serverNow } from '#shared/client/server-clock';

const pad = (value: number): string => String(value).padStart(2, '0');

const localDate = (day: Date): string =>
  `${day.getFullYear()}-${pad(day.getMonth() + 1)}-${pad(day.getDate())}`;

/** A minute of the trader's clock, as a date and time input holds it. */
export const localDateTime = (time: Date): string =>
  `${localDate(time)}T${pad(time.getHours())}:${pad(time.getMinutes())}`;

/** A day of the trader's calendar, as a date input holds it. */
export function dateInDays(days: number): string {
  const day = new Date(serverNow());
  day.setDate(day.getDate() + days);
  return localDate(day);
}

/** With no zone in the text, `Date` reads it in the trader's own. */
export function readEndDate({ date, time }: { date: string; time: string }): Date | undefined {
  const end = new Date(`${date}T${time}`);
  return /^\d{4}-/.test(date) && time && !Number.isNaN(end.getTime()) ? end : undefined;
}

const MOMENT = { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' } as const;

/** Names the zone as of that day, since summer time may begin or end before it. */
export function describeEndDate(end: Date): string {
  const local = end.toLocaleString('en-US', {
    ...MOMENT,
    weekday: 'long',
    year: 'numeric',
    timeZoneName: 'long',
  });
  const universal = end.toLocaleString('en-US', { ...MOMENT, timeZone: 'UTC' });
  const elsewhere = end.getTimezoneOffset() === 0 ? '' : ` That is ${universal} UTC.`;
  return `Trading stops on ${local}, your time zone.${elsewhere}`;
}
