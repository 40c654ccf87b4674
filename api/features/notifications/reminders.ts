import { aboutMarket, creatorOf, markets } from '../../exchange/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import { DAY } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { notify } from './inbox/notify.ts';
import { cursorRows } from './tables.ts';

export const REMINDERS_JOB = 'remind-creators';

/** Each is for the markets that ended between `afterMs` and `untilMs` ago. */
const REMINDERS = [
  {
    name: 'ended-notices',
    afterMs: 0,
    untilMs: DAY,
    title: 'Your market has ended',
    body: 'Propose its result as soon as it is known, so that holders can be paid.',
  },
  {
    name: 'overdue-notices',
    afterMs: DAY,
    untilMs: Infinity,
    title: 'Your market still needs a result',
    body: 'Holders and your pool are paid only once it has one. Please propose it.',
  },
];
type Reminder = (typeof REMINDERS)[number];

/** Its cursor is the last end date that it told of. A notice's key makes a repeat harmless. */
async function remind(deps: Deps, reminder: Reminder): Promise<void> {
  const { db } = deps;
  const { name, afterMs, untilMs, title, body } = reminder;
  const now = deps.now();
  const cursor = await cursorRows(db).findById(name).lean();
  const since = Math.max(Number(cursor?.position ?? 0), now - untilMs);
  const ended = markets
    .model(db)
    .find({
      closesAt: { $gt: since, $lte: now - afterMs },
      status: { $in: ['active', 'closed'] },
      resolver: 'creator',
    })
    .lean()
    .cursor();

  let latest = since;
  for await (const market of ended) {
    const key = `${name}:${market._id}:${market.closesAt}`;
    const content = { title, body, ...aboutMarket(market) };
    await notify(deps, {
      accountId: creatorOf(market),
      kind: 'market',
      key,
      email: true,
      ...content,
    });
    latest = Math.max(latest, market.closesAt);
  }
  if (latest === since) return;
  await cursorRows(db).updateOne({ _id: name }, { position: String(latest) }, { upsert: true });
}

/** Tells a creator that their market waits for its result. */
export function remindersJob(deps: Deps): Job {
  return {
    name: REMINDERS_JOB,
    everyMs: 5_000,
    async run() {
      for (const reminder of REMINDERS) await remind(deps, reminder);
    },
  };
}
