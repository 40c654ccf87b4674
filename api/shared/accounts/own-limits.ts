/** Each is a rolling window, so no midnight lets two days' deposits through at once. */
export const LIMIT_PERIODS = ['day', 'week', 'month'] as const;
export type LimitPeriod = (typeof LIMIT_PERIODS)[number];
export const PERIOD_DAYS: Record<LimitPeriod, number> = { day: 1, week: 7, month: 30 };

export const RAISE_WAIT_HOURS = 24;
export const MAX_EXCLUSION_DAYS = 5 * 365;
