// Records the transactions that nobody reports, such as a deposit whose sender closed the tab.
// It goes by the node's list, and leaves what that omits to the reconciliation.
import pLimit from 'p-limit';
import { backOff, type Job } from '../../platform/async/jobs.ts';
import { newId } from '../../platform/ids.ts';
import { HOUR, MINUTE } from '../../shared/time.ts';
import type { ListedSignature } from '../../solana/index.ts';
import { listSince } from './history.ts';
import { RECONCILE_JOB, WATCH_JOB } from './job-names.ts';
import { recordEntries, recordSignatures } from './recording.ts';
import type { TreasuryParts } from './records.ts';

const BUSY_PAUSE_MS = 2_000;
const IDLE_PAUSE_MS = 10_000;
/** After so many the watcher lists again, so that a new deposit need not wait out a backlog. */
export const ENTRIES_PER_ROUND = 50;
/** A lagging node catches up within these. What is still unread after them is tried less often. */
const QUICK_TRIES = 100;
const SLOW_TRIES = QUICK_TRIES + 60;
const RETRIES_PER_LOOK = 10;

const namesAnAccount = ({ memo }: ListedSignature): boolean => memo?.includes('hunch:') ?? false;

export class Watcher {
  private readonly id = newId();
  private readonly exclusively = pLimit(1);
  private lastNewsAt = -Infinity;

  constructor(private readonly deps: TreasuryParts) {}

  /** Records all that the node lists after the bookmark. */
  catchUp(stopping?: AbortSignal): Promise<void> {
    return this.exclusively(async () => {
      const recordedEarly = new Set<string>();
      let hasBacklog = true;
      while (hasBacklog && !stopping?.aborted) hasBacklog = await this.readRound(recordedEarly);
    });
  }

  job(): Job {
    const { records, chain, now } = this.deps;
    const pauseMs = (): number => backOff(now() - this.lastNewsAt, BUSY_PAUSE_MS, IDLE_PAUSE_MS);
    return {
      name: WATCH_JOB,
      everyMs: BUSY_PAUSE_MS,
      pauseMs,
      run: async (stopping) => {
        // While nothing happens, one process looks for all.
        const last = (await records.checkpoint(chain.depositTokenAccount)).look;
        const isCovered = last && last.by !== this.id && Math.abs(now() - last.at) < IDLE_PAUSE_MS;
        if (isCovered && pauseMs() === IDLE_PAUSE_MS) return;
        await this.catchUp(stopping);
        const look = { by: this.id, at: now() };
        await records.updateCheckpoint(chain.depositTokenAccount, { look });
      },
    };
  }

  /** True if more are waiting. */
  private async readRound(recordedEarly: Set<string>): Promise<boolean> {
    const { deps } = this;
    const { records, chain } = deps;
    const bookmark = await records.bookmark(chain.depositTokenAccount);
    const { entries, reachedStart } = await listSince(chain, bookmark);
    const oldest = entries.slice(0, ENTRIES_PER_ROUND);
    const last = oldest.at(-1);
    if (!last) return false;

    // A deposit from the app has a memo that the list shows, so it goes ahead of any dust.
    const isWaiting = ({ signature }: ListedSignature): boolean => !recordedEarly.has(signature);
    const early = entries.filter(namesAnAccount).filter(isWaiting).slice(0, ENTRIES_PER_ROUND);
    await recordEntries(deps, early);
    for (const { signature } of early) recordedEarly.add(signature);
    await recordEntries(deps, oldest.filter(isWaiting));

    await records.moveBookmark(chain.depositTokenAccount, last);
    this.lastNewsAt = deps.now();
    if (!reachedStart) deps.wake(RECONCILE_JOB);
    return entries.length > oldest.length;
  }
}

function retryDelay(tries: number): number {
  if (tries < QUICK_TRIES) return 0;
  return tries < SLOW_TRIES ? MINUTE : HOUR;
}

export function retryUnreadJob(deps: TreasuryParts): Job {
  const { records, now } = deps;
  return {
    name: 'retry-unread',
    everyMs: BUSY_PAUSE_MS,
    async run() {
      const due = await records.dueUnread(now(), RETRIES_PER_LOOK);
      const signatures = due.map(({ _id }) => _id);
      const unread = await recordSignatures(deps, signatures);
      for (const { _id, tries } of due) {
        const later = { _id, tries: tries + 1, retryAt: now() + retryDelay(tries) };
        await (unread.includes(_id) ? records.postponeUnread(later) : records.forgetUnread(_id));
      }
    },
  };
}
