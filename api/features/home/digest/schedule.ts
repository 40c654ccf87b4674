import {
  fromAbsolute,
  getDayOfWeek,
  toCalendarDate,
  toCalendarDateTime,
  Time as TimeOfDay,
} from '@internationalized/date';
import { DIGEST_HOUR, type DigestFrequency } from '../../../shared/accounts/digest.ts';
import { invalidField } from '../../../shared/errors.ts';
import type { Time } from '../../../shared/time.ts';

/** In its standard spelling. */
export function readTimeZone(name: string): string {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    throw invalidField('timeZone', 'timeZone must name a time zone, such as Europe/Lisbon');
  }
}

/** The first time after `after` at which a digest is due, by the clocks of that zone. */
export function nextDigestTime(after: Time, frequency: DigestFrequency, timeZone: string): Time {
  const today = toCalendarDate(fromAbsolute(after, timeZone));
  for (let day = today; ; day = day.add({ days: 1 })) {
    const time = toCalendarDateTime(day, new TimeOfDay(DIGEST_HOUR)).toDate(timeZone).getTime();
    const isMonday = getDayOfWeek(day, 'en-US', 'mon') === 0;
    if (time > after && (frequency === 'daily' || isMonday)) return time;
  }
}
