import type { Period } from '../../../shared/markets/leaderboard.ts';
import { DAY, toIso, type Time } from '../../../shared/time.ts';

/** When the period that holds this time began. */
export function startOf(period: Period, time: Time): Time {
  const date = new Date(time);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
  switch (period) {
    case 'week':
      return Date.UTC(year, month, date.getUTCDate() - ((date.getUTCDay() + 6) % 7));
    case 'month':
      return Date.UTC(year, month);
    case 'all':
      return 0;
  }
}

/** Names one ranking: of one week, one month or all time, in one category or in all. */
export function boardOf(period: Period, time: Time, category = 'all'): string {
  return `${period}/${startOf(period, time)}/${category}`;
}

export const DAY_BOARD_PREFIX = 'day/';

/** Holds what one UTC day added to all-time profits. It is no ranking, and sorts by its date. */
export function dayBoardOf(time: Time): string {
  return DAY_BOARD_PREFIX + toIso(time - (time % DAY));
}
