import { markets } from '../../../exchange/index.ts';
import { select, type Selection } from '../../../platform/db/selection.ts';
import { QUEUE_KINDS } from '../../../shared/controls.ts';
import {
  isMarketQueue,
  OTHER_QUEUE_NAMES,
  type OtherQueueName,
  type QueueCounts,
  type QueueName,
} from '../../../shared/operator-queues.ts';
import type { Deps } from '../../deps.ts';
import { suspenseWorthALook } from '../../deposits/index.ts';
import { countStuckWithdrawals } from '../../treasury/index.ts';
import { awaitingApproval, countUnsettledPayouts } from '../../withdrawals/index.ts';
import { openCases } from '../moderation/cases.ts';
import { marketQueueFilter } from '../queue.ts';
import { marketsUnderReview } from '../restore/review.ts';

/** Operators are told of a queue's entries by their ids, unless it raises an alarm of its own. */
type Entries = Selection | (Pick<Selection, 'count'> & { hasOwnAlarm: true });

const SOURCES: Record<OtherQueueName, (deps: Deps) => Entries> = {
  marketsToReview: ({ db }) => marketsUnderReview(db),
  reports: ({ db }) => openCases(db),
  suspense: ({ db }) => suspenseWorthALook(db),
  stuckWithdrawals: (deps) => ({ count: () => countStuckWithdrawals(deps), hasOwnAlarm: true }),
  withdrawalsToApprove: ({ db }) => awaitingApproval(db),
  unknownPayouts: ({ db }) => ({ count: () => countUnsettledPayouts(db), hasOwnAlarm: true }),
};

export async function entriesOf(deps: Deps, name: QueueName): Promise<Entries> {
  if (!isMarketQueue(name)) return SOURCES[name](deps);
  return select(markets.model(deps.db), await marketQueueFilter(deps, name));
}

async function countEach<Name extends QueueName>(
  deps: Deps,
  names: readonly Name[],
): Promise<Record<Name, number>> {
  const counts = names.map(async (name) => [name, await (await entriesOf(deps, name)).count()]);
  return Object.fromEntries(await Promise.all(counts)) as Record<Name, number>;
}

export async function countQueues(deps: Deps): Promise<QueueCounts> {
  const [ofMarkets, others] = await Promise.all([
    countEach(deps, QUEUE_KINDS),
    countEach(deps, OTHER_QUEUE_NAMES),
  ]);
  return { markets: ofMarkets, ...others };
}
