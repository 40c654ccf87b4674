/** Calendar periods in UTC. A week begins on Monday. */
export const PERIODS = ['week', 'month', 'all'] as const;
export type Period = (typeof PERIODS)[number];
