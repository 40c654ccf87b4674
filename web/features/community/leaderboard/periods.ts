import type { Period } from '#shared/markets/leaderboard';

export const PERIOD_NAMES: Record<Period, string> = {
  week: 'This week',
  month: 'This month',
  all: 'All time',
};
