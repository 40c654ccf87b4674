// A digest is handed over under an id made from its due time, and only then is that time moved on.
// So a crash between the two, or a second process, hands over a repeat that is recognised.
import type { Job } from '../../../platform/async/jobs.ts';
import { derivedId } from '../../../platform/ids.ts';
import { HOUR, MINUTE, type Time } from '../../../shared/time.ts';
import { controls } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { getUser } from '../../identity/index.ts';
import { notify } from '../../notifications/index.ts';
import { readRecap } from '../recap.ts';
import { digests, visits, type DigestRow } from '../tables.ts';
import { nextDigestTime } from './schedule.ts';
import { emailStatusOf, mailTopicOf } from './subscriptions.ts';
import { letterOf, summaryOf, titleOf } from './wording.ts';

export const DIGEST_JOB = 'digest';

/** One digest that fails holds up no other. So many mean that the fault is not theirs. */
const MAX_FAILURES = 20;
/** After downtime, one that is later than this waits for the next morning. */
const MAX_LATENESS = 11 * HOUR;

type Due = DigestRow & { dueAt: Time };

/** On a break, excluded for good, or suspended. */
async function isKeptFromTrading({ db, now }: Deps, accountId: string): Promise<boolean> {
  const { excludedUntil = 0, stopped = false } =
    (await controls.model(db).findById(accountId).lean()) ?? {};
  return stopped || excludedUntil > now();
}

async function send(deps: Deps, digest: Due): Promise<void> {
  const { _id: accountId, frequency, channel, token, dueAt, coveredUntil } = digest;
  const user = await getUser(deps.db, accountId);
  if (!user.canSignIn || (await isKeptFromTrading(deps, accountId))) return;
  if (channel === 'email' && emailStatusOf(deps, user) !== 'ready') return;
  const visit = await visits(deps.db).findById(accountId).lean();
  const recap = await readRecap(deps, accountId, Math.max(coveredUntil, visit?.seenAt ?? 0));
  if (recap.items.length === 0) return;

  const id = derivedId('digest', accountId, String(dueAt));
  const title = titleOf(frequency);
  if (channel === 'push') {
    const body = summaryOf(recap);
    await notify(deps, { accountId, kind: 'digest', key: id, title, body, path: '/' });
    return;
  }
  await deps.mail.post({
    id,
    to: user.email,
    subject: title,
    text: letterOf(recap),
    path: '/',
    unsubscribePath: `/api/digest/unsubscribe?token=${token}`,
    topic: mailTopicOf(accountId),
    giveUpAt: dueAt + MAX_LATENESS,
  });
}

async function handle(deps: Deps, digest: Due): Promise<void> {
  const { _id, dueAt, frequency, timeZone } = digest;
  const now = deps.now();
  const isTooLate = now - dueAt > MAX_LATENESS;
  if (!isTooLate) await send(deps, digest);
  const next = isTooLate
    ? { dueAt: nextDigestTime(now, 'daily', timeZone) }
    : { dueAt: nextDigestTime(now, frequency, timeZone), coveredUntil: now };
  await digests(deps.db).updateOne({ _id, dueAt }, next);
}

export function digestJob(deps: Deps): Job {
  const { db, log, now } = deps;
  return {
    name: DIGEST_JOB,
    everyMs: MINUTE,
    async run(stopping) {
      const failed: string[] = [];
      while (!stopping.aborted) {
        // Read one by one, so that none goes to a trader who has just turned it off.
        const digest = await digests(db)
          .findOne({ dueAt: { $lte: now() }, _id: { $nin: failed } })
          .sort('dueAt')
          .lean<Due>();
        if (!digest) return;
        await handle(deps, digest).catch((error: unknown) => {
          if (failed.push(digest._id) > MAX_FAILURES) throw error;
          log.error({ err: error }, 'A digest could not be made, and will be tried again');
        });
      }
    },
  };
}
