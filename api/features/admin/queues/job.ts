// Tells operators of whatever enters a queue, by looking at the queues themselves. So nothing that
// puts an entry there has to remember to.
import type { Job } from '../../../platform/async/jobs.ts';
import {
  OPERATOR_QUEUES,
  QUEUE_NAMES,
  queuePath,
  type QueueName,
} from '../../../shared/operator-queues.ts';
import { MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { notifyOperators } from '../../identity/index.ts';
import { entriesOf } from './sources.ts';
import { queueMarks } from './tables.ts';

const QUEUES_JOB = 'queue-notices';

/** What enters a queue within this time of its last notice is told together, once it has passed. */
export const QUIET_MS = 15 * MINUTE;
/** In a longer queue, a new entry is known by the count. */
const MAX_IDS = 2_000;

async function watch(deps: Deps, name: QueueName): Promise<void> {
  const { db, now } = deps;
  const entries = await entriesOf(deps, name);
  if ('hasOwnAlarm' in entries) return;

  const mark = await queueMarks(db).findById(name).lean();
  const { toldAt = 0, count: countBefore = 0 } = mark ?? {};
  const told = new Set(mark?.ids);
  const ids = await entries.ids(MAX_IDS);
  const count = ids.length < MAX_IDS ? ids.length : await entries.count();
  const known = ids.filter((id) => told.has(id));

  if ((known.length < ids.length || count > countBefore) && now() - toldAt >= QUIET_MS) {
    const { news: title, holdsMoney: email } = OPERATOR_QUEUES[name];
    const waiting = count === 1 ? 'It is' : `${count.toLocaleString('en-US')} are`;
    const body = `${waiting} waiting in the console.`;
    // Told first and noted after. The key is the same for a repeat, and for another process.
    const key = `queue:${name}:${toldAt}`;
    await notifyOperators(deps, { key, title, body, path: queuePath(name), email });
    await queueMarks(db).updateOne({ _id: name }, { ids, count, toldAt: now() }, { upsert: true });
  } else if (known.length < told.size || count < countBefore) {
    // What has left is news if it comes back.
    const left = { ids: known, count: Math.min(count, countBefore) };
    await queueMarks(db).updateOne({ _id: name, toldAt }, left);
  }
}

export function queuesJob(deps: Deps): Job {
  return {
    name: QUEUES_JOB,
    everyMs: 10_000,
    async run() {
      for (const name of QUEUE_NAMES) await watch(deps, name);
    },
  };
}
