// Credits the transfers that nobody reports, such as one whose sender closed the tab.
import { Schema, type Connection } from 'mongoose';
import type { Time } from '../../engine/index.ts';
import type { Job } from '../../platform/jobs.ts';
import { defineModel } from '../../platform/model.ts';
import type { ListedSignature } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';
import { creditTransfer } from './deposits.ts';
import { listSince, type Bookmark } from './history.ts';
import { withdrawals } from './tables.ts';

const LOOK_EVERY_MS = 2_000;
/** A lagging node catches up within these. What is still unread after them is tried less often. */
const QUICK_TRIES = 100;
const SLOW_RETRY_MS = 60_000;
const RETRIES_PER_LOOK = 10;

/** Everything up to this transaction has been credited, found to be no deposit, or set aside. */
export const bookmarks = defineModel(
  'deposit_bookmarks',
  new Schema<Bookmark & { _id: string }>({ _id: String, signature: String, slot: Number }),
);

/** Transactions that the node lists but does not hand over, kept so that they hold up no other. */
export const unreadTransfers = defineModel(
  'unread_transfers',
  new Schema<{ _id: string; tries: number; retryAt: Time }>({
    _id: String,
    tries: Number,
    retryAt: Number,
  }).index({ retryAt: 1 }),
);

/** Several processes watch at once, and a slow one must not take the bookmark back. */
async function moveBookmark(db: Connection, _id: string, to: Bookmark): Promise<void> {
  const place = { signature: to.signature, slot: to.slot };
  const moved = await bookmarks(db).updateOne({ _id, slot: { $lte: to.slot } }, place);
  if (moved.matchedCount > 0) return;
  await bookmarks(db).updateOne({ _id }, { $setOnInsert: place }, { upsert: true });
}

async function isOwnPayout(db: Connection, signature: string): Promise<boolean> {
  return (await withdrawals.model(db).exists({ 'attempt.signature': signature })) !== null;
}

/** False if the transaction has to be tried again. */
async function tryToCredit(deps: Deps, signature: string): Promise<boolean> {
  try {
    return (await creditTransfer(deps, signature)) !== null;
  } catch (error) {
    deps.log.warn({ err: error, signature }, 'A transaction could not be read and is set aside');
    return false;
  }
}

async function examine(deps: Deps, { signature, err }: ListedSignature): Promise<void> {
  if (err !== null || (await isOwnPayout(deps.db, signature))) return;
  if (await tryToCredit(deps, signature)) return;
  await unreadTransfers(deps.db).updateOne(
    { _id: signature },
    { $setOnInsert: { tries: 0, retryAt: deps.now() } },
    { upsert: true },
  );
}

async function watch(deps: Deps, stopping: AbortSignal): Promise<void> {
  const { db, chain } = deps;
  const bookmark = await bookmarks(db).findById(chain.depositTokenAccount).lean();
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
  await moveBookmark(db, chain.depositTokenAccount, examined);
}

async function retryUnread(deps: Deps, stopping: AbortSignal): Promise<void> {
  const unread = unreadTransfers(deps.db);
  const due = unread.find({ retryAt: { $lte: deps.now() } }).sort('retryAt');
  for (const { _id, tries } of await due.limit(RETRIES_PER_LOOK).lean()) {
    if (stopping.aborted) return;
    const retryAt = deps.now() + (tries < QUICK_TRIES ? 0 : SLOW_RETRY_MS);
    if (await tryToCredit(deps, _id)) await unread.deleteOne({ _id });
    else await unread.updateOne({ _id }, { tries: tries + 1, retryAt });
  }
}

export function watcherJobs(deps: Deps): Job[] {
  return [
    { name: 'watch-deposits', everyMs: LOOK_EVERY_MS, run: (stop) => watch(deps, stop) },
    { name: 'retry-unread', everyMs: LOOK_EVERY_MS, run: (stop) => retryUnread(deps, stop) },
  ];
}
