// Every serving process writes the time to one row. A gap in it is time in which none was up.
import { setTimeout as sleep } from 'node:timers/promises';
import { addInterruption, type Command } from '../../../ledger/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { SHORTEST_DOWNTIME_MS } from '../../../platform/time/clock.ts';
import type { Time } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { heartbeats } from '../tables.ts';
import { objectionToWallClock, requireRightClock } from './witnesses.ts';

const HEARTBEAT_JOB = 'heartbeat';

const BEAT_EVERY_MS = 5_000;
const LAST = { _id: 'last' };

async function lastSignOfLife({ db }: Pick<Deps, 'db'>): Promise<Time | undefined> {
  return (await heartbeats(db).findOne(LAST).lean())?.at;
}

/** It waits to see whether another beat follows the last. */
export async function isAnyServerUp(db: Deps['db'], signal: AbortSignal): Promise<boolean> {
  const last = await lastSignOfLife({ db });
  await sleep(2 * BEAT_EVERY_MS, undefined, { signal });
  return (await lastSignOfLife({ db })) !== last;
}

/** Overlapping records count once, so this can be repeated. */
function recordDowntime(since: Time): Command<null> {
  return {
    kind: 'record_downtime',
    needs: {},
    decide(draft) {
      addInterruption(draft, 'downtime', since);
      return null;
    },
  };
}

const isGap = (from: Time, to: Time): boolean => Math.abs(to - from) > SHORTEST_DOWNTIME_MS;

export function beat(deps: Deps): Promise<void> {
  const { db, ledger, clock, log } = deps;
  return clock.markUp(async (at) => {
    // This process was away, but another may have been serving.
    const since = clock.doubts().downSince === null ? undefined : await lastSignOfLife(deps);
    if (since !== undefined && isGap(since, at)) {
      await ledger.submit(recordDowntime(since));
      log.info({ since: new Date(since) }, 'Hunch was away, which extends every open window');
    }
    await heartbeats(db).updateOne(LAST, { at }, { upsert: true });
  });
}

async function judgeJump(deps: Deps): Promise<void> {
  const { clock, log } = deps;
  const byMs = clock.settledJump();
  if (byMs === undefined) return;
  const objection = await objectionToWallClock(deps);
  if (objection) {
    clock.rejectJump();
    log.error(`${objection} Hunch keeps its own time until they agree.`);
  } else if (clock.settledJump() === byMs) {
    clock.acceptJump(byMs);
    log.warn({ byMs }, "This machine's clock has jumped and stayed there, so Hunch now goes by it");
    deps.wake(HEARTBEAT_JOB);
  }
}

/** Runs before any command. Until the first beat, windows stand still where they were left. */
export async function resumeClock(deps: Deps): Promise<void> {
  await requireRightClock(deps);
  const since = await lastSignOfLife(deps);
  if (since !== undefined && isGap(since, deps.now())) deps.clock.assumeDownSince(since);
}

/** A process that never gets as far as serving must not pass for one that is up. */
export function clockJobs(deps: Deps, isServing: () => boolean): Job[] {
  return [
    {
      name: HEARTBEAT_JOB,
      everyMs: BEAT_EVERY_MS,
      run: () => (isServing() ? beat(deps) : Promise.resolve()),
    },
    { name: 'judge-clock', everyMs: 1_000, run: () => judgeJump(deps) },
  ];
}
