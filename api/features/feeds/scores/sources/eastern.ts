// Both sources run on US Eastern time: nflverse's kick-offs, and ESPN's days.
import { HOUR, type Time } from '../../../../shared/time.ts';

const ZONE = new Intl.DateTimeFormat('en-US', {
  timeZone: 'America/New_York',
  timeZoneName: 'shortOffset',
});

function offsetAt(time: Time): number {
  return Number(/GMT(-\d+)/.exec(ZONE.format(time))?.[1]) * HOUR;
}

/** The instant at which Eastern clocks show what UTC clocks show at `wallClock`. */
export function fromEastern(wallClock: Time): Time {
  return wallClock - offsetAt(wallClock - offsetAt(wallClock));
}

/** Such as `2025-09-07`. */
export function easternDay(time: Time): string {
  return new Date(time + offsetAt(time)).toISOString().slice(0, 10);
}
