// Crests have a job of their own, so that no failure here holds up a game.
import type { Job } from '../../../../platform/async/jobs.ts';
import { HOUR, WEEK } from '../../../../shared/time.ts';
import type { Deps } from '../../../deps.ts';
import { drawLogoTile } from '../../../venue/index.ts';
import { currentGames } from '../queries.ts';
import { games } from '../tables.ts';
import { downloadCrest, isFeedsOwn } from './download.ts';
import { crestIdOf, logosIn, storeCrest } from './store.ts';
import { crests } from './tables.ts';

export const CRESTS_JOB = 'crests';
/** All the listed leagues together have under a thousand teams. */
const MAX_CRESTS = 5_000;

/** Of all processes, one gets each try. The wait for the next doubles, in case this one fails. */
async function claimTry({ db, now }: Deps, _id: string): Promise<boolean> {
  const untried = { $setOnInsert: { tries: 0, retryAt: 0 } };
  const { tries, retryAt } = await crests(db)
    .findOneAndUpdate({ _id }, untried, { upsert: true, returnDocument: 'after' })
    .lean();
  if (retryAt === null || retryAt > now()) return false;
  const next = { tries: tries + 1, retryAt: now() + Math.min(HOUR * 2 ** tries, WEEK) };
  return (await crests(db).updateOne({ _id, tries, retryAt }, next)).modifiedCount === 1;
}

export async function fetchCrests(deps: Deps, stopping: AbortSignal): Promise<void> {
  const { db, log, now, settings } = deps;
  const feedUrl = settings.sportsFeedUrl;
  if (feedUrl === null) return;
  const shown = await games
    .model(db)
    .find(currentGames(now()), 'away home')
    .sort({ kickoff: 1 })
    .lean();
  const logos = logosIn(shown).filter((logo) => isFeedsOwn(logo, feedUrl));
  const notDue = await crests(db).distinct('_id', {
    _id: { $in: logos.map(crestIdOf) },
    $or: [{ retryAt: null }, { retryAt: { $gt: now() } }],
  });

  for (const logo of logos.filter((each) => !notDue.includes(crestIdOf(each)))) {
    if (stopping.aborted || (await crests(db).estimatedDocumentCount()) >= MAX_CRESTS) return;
    if (!(await claimTry(deps, crestIdOf(logo)))) continue;
    try {
      const picture = await downloadCrest(logo, settings, stopping);
      await storeCrest(db, logo, await drawLogoTile(picture));
    } catch (error) {
      log.info({ err: error }, "A team's crest could not be fetched");
    }
  }
}

export function crestsJob(deps: Deps): Job {
  return { name: CRESTS_JOB, everyMs: 60_000, run: (stopping) => fetchCrests(deps, stopping) };
}
