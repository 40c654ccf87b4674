/** The kinds of market that wait for an operator, most urgent first. */
export const QUEUE_KINDS = ['disputed', 'waiting', 'overdue', 'halted'] as const;
export type QueueKind = (typeof QUEUE_KINDS)[number];

/** How many markets one call can resume after a restore. */
export const MAX_RESUMED_AT_ONCE = 100;

/** The longest that one action can hold an account's withdrawals: 30 days. */
export const MAX_WITHDRAWAL_HOLD_HOURS = 720;

export const CASE_STATUSES = ['open', 'hidden', 'closed'] as const;
export type CaseStatus = (typeof CASE_STATUSES)[number];

export const VERDICTS = ['hide', 'unhide', 'dismiss'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Why Hunch stops trading and withdrawals by itself. */
export const FREEZE_CAUSES = ['shortfall', 'restore'] as const;
export type FreezeCause = (typeof FREEZE_CAUSES)[number];

export const FREEZE_REASONS: Record<FreezeCause, string> = {
  shortfall: 'This site holds less USDC than it owes, so trading and withdrawals are paused.',
  restore:
    'This site is checking a restored backup against the chain, so trading and withdrawals are paused.',
};
