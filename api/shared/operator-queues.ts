// Everything that can wait for an operator. The workload, the console's counts, the badge outside
// it and operators' notices all follow from these lists, so a new queue is a line here.
import { QUEUE_KINDS, type QueueKind } from './controls.ts';

export interface OperatorQueue {
  /** The console's tab that shows it. */
  tab: 'markets' | 'reports' | 'money';
  /** The title of its notice. */
  news: string;
  /** Somebody's money waits on it, so operators are e-mailed too. */
  holdsMoney: boolean;
}

const marketQueue = (news: string): OperatorQueue => ({ tab: 'markets', news, holdsMoney: true });

const MARKET_QUEUES: Record<QueueKind, OperatorQueue> = {
  disputed: marketQueue('A result is disputed'),
  waiting: marketQueue('A proposed result waits for you'),
  overdue: marketQueue('A market needs a result'),
  halted: { tab: 'markets', news: 'A market is halted', holdsMoney: false },
};

const OTHER_QUEUES = {
  marketsToReview: marketQueue('A market needs review after the restore'),
  reports: { tab: 'reports', news: 'Something has been reported', holdsMoney: false },
  suspense: { tab: 'money', news: 'A transfer has no known owner', holdsMoney: true },
  stuckWithdrawals: { tab: 'money', news: 'A withdrawal is stuck', holdsMoney: true },
  withdrawalsToApprove: { tab: 'money', news: 'A withdrawal waits for approval', holdsMoney: true },
  unknownPayouts: { tab: 'money', news: 'A payout is unknown to the books', holdsMoney: true },
} satisfies Record<string, OperatorQueue>;

export type OtherQueueName = keyof typeof OTHER_QUEUES;
export type QueueName = QueueKind | OtherQueueName;

export const OPERATOR_QUEUES: Record<QueueName, OperatorQueue> = {
  ...MARKET_QUEUES,
  ...OTHER_QUEUES,
};
export const OTHER_QUEUE_NAMES = Object.keys(OTHER_QUEUES) as OtherQueueName[];
export const QUEUE_NAMES: QueueName[] = [...QUEUE_KINDS, ...OTHER_QUEUE_NAMES];

export const isMarketQueue = (name: QueueName): name is QueueKind => name in MARKET_QUEUES;

export const consolePath = (tab: string): string => `/operator?tab=${tab}`;

export function queuePath(name: QueueName): string {
  return `${consolePath(OPERATOR_QUEUES[name].tab)}${isMarketQueue(name) ? `&queue=${name}` : ''}`;
}

export type QueueCounts = { markets: Record<QueueKind, number> } & Record<OtherQueueName, number>;

export function countIn(counts: QueueCounts, name: QueueName): number {
  return isMarketQueue(name) ? counts.markets[name] : counts[name];
}

/** How many things wait in one tab, or in all. A halt is left out, as it may be meant to last. */
export function countWaiting(counts: QueueCounts, tab?: string): number {
  return QUEUE_NAMES.filter((name) => name !== 'halted')
    .filter((name) => tab === undefined || OPERATOR_QUEUES[name].tab === tab)
    .reduce((total, name) => total + countIn(counts, name), 0);
}
