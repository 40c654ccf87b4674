import type { Schedule } from '#shared/markets/recurrence';

export const PERIODS = { daily: 'day', weekly: 'week', monthly: 'month' } as const;
const SHORTEST_MONTH = 28;

/** Such as `every Friday at 5:00 PM (Europe/Lisbon)`. */
export function describeSchedule({ frequency, firstEnd, timeZone }: Schedule): string {
  const first = new Date(`${firstEnd}Z`);
  const say = (format: Intl.DateTimeFormatOptions): string =>
    first.toLocaleString('en-US', { ...format, timeZone: 'UTC' });
  const date = first.getUTCDate();
  const days = {
    daily: 'every day',
    weekly: `every ${say({ weekday: 'long' })}`,
    monthly: `on day ${date} of each month${date > SHORTEST_MONTH ? ', or its last,' : ''}`,
  };
  return `${days[frequency]} at ${say({ timeStyle: 'short' })} (${timeZone.replaceAll('_', ' ')})`;
}
