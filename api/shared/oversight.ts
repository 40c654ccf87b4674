/** The kinds of market that wait for an operator, most urgent first. */
export const QUEUE_KINDS = ['disputed', 'waiting', 'overdue', 'halted'] as const;
export type QueueKind = (typeof QUEUE_KINDS)[number];

export const CASE_STATUSES = ['open', 'hidden', 'closed'] as const;
export type CaseStatus = (typeof CASE_STATUSES)[number];

export const VERDICTS = ['hide', 'unhide', 'dismiss'] as const;
export type Verdict = (typeof VERDICTS)[number];
