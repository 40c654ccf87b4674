// Credits the transfers that nobody reports, such as one whose sender closed the tab.
import type { Job } from '../../platform/jobs.ts';
import { MINUTE } from '../../shared/durations.ts';
import { isRefusal } from '../../shared/errors.ts';
import type { ListedSignature } from '../../solana/index.ts';
import { creditSignature } from './deposits.ts';
import { listSince } from './history.ts';
import type { FundingParts } from './records.ts';
import { lookForStray } from './strays.ts';

const LOOK_EVERY_MS = 2_000;
/** A lagging node catches up within these. What is still unread after them is tried less often. */
const QUICK_TRIES = 100;
const SLOW_RETRY_MS = MINUTE;
const RETRIES_PER_LOOK = 10;

/** False if the transaction has to be tried again. */
async function tryToCredit(deps: FundingParts, signature: string): Promise<boolean> {
  try {
    const outcome = await creditSignature(deps, signature);
    return isRefusal(outcome) ? await lookForStray(deps, signature) : outcome !== null;
  } catch (error) {
    deps.log.warn({ err: error, signature }, 'A transaction could not be read and is set aside');
    return false;
  }
}

async function examine(deps: FundingParts, { signature, err }: ListedSignature): Promise<void> {
  if (err !== null || (await deps.records.isOwnPayout(signature))) return;
  if (await tryToCredit(deps, signature)) return;
  await deps.records.setAside({ _id: signature, tries: 0, retryAt: deps.now() });
}

export async function watch(deps: FundingParts, stopping: AbortSignal): Promise<void> {
  const { records, chain } = deps;
  const bookmark = await records.bookmark(chain.depositTokenAccount);
  const { entries, complete } = await listSince(chain, bookmark);

  let examined: ListedSignature | undefined;
  for (const entry of entries) {
    if (stopping.aborted) break;
    await examine(deps, entry);
    examined = entry;
  }
  if (!examined) return;
  if (!complete) {
    throw new Error(
      "The Solana node's history of the deposit account has a gap, so older deposits may be " +
        'waiting. If this lasts, set SOLANA_RPC_URL to a node that keeps more history.',
    );
  }
  await records.moveBookmark(chain.depositTokenAccount, examined);
}

async function retryUnread(deps: FundingParts, stopping: AbortSignal): Promise<void> {
  const { records, now } = deps;
  for (const { _id, tries } of await records.dueUnread(now(), RETRIES_PER_LOOK)) {
    if (stopping.aborted) return;
    const retryAt = now() + (tries < QUICK_TRIES ? 0 : SLOW_RETRY_MS);
    if (await tryToCredit(deps, _id)) await records.forgetUnread(_id);
    else await records.postponeUnread({ _id, tries: tries + 1, retryAt });
  }
}

export function watcherJobs(deps: FundingParts): Job[] {
  return [
    { name: 'watch-deposits', everyMs: LOOK_EVERY_MS, run: (stop) => watch(deps, stop) },
    { name: 'retry-unread', everyMs: LOOK_EVERY_MS, run: (stop) => retryUnread(deps, stop) },
  ];
}
