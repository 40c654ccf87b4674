// Writes one root a day to the chain. The day's text is stored before it is signed and never
// changes, so a transaction that is repeated says the same again.
import { createHash } from 'node:crypto';
import type { ClientSession, Connection } from 'mongoose';
import { readTimeline } from '../../ledger/index.ts';
import type { Job } from '../../platform/async/jobs.ts';
import { lastRestoreAt } from '../../platform/time/deadlines.ts';
import { memoAddress, rootMemo } from '../../shared/custody/root-memo.ts';
import { toDecimal } from '../../shared/money.ts';
import { HOUR, MINUTE, toIso, type Time } from '../../shared/time.ts';
import type { RootMemoView } from '../../shared/views.ts';
import { fatesOf, signPublicMemo } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';
import { delayReasonIn, isWithin, lastHealth } from '../withdrawals/index.ts';
import { rootMemos, roots, type RootMemoRow } from './tables.ts';

/** A node that has lost the memo's record makes Hunch pay for it again, so tries slow down. */
const QUICK_TRIES = 3;

const dayOf = (time: Time): string => toIso(time).slice(0, 'YYYY-MM-DD'.length);
const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

function lastWritten(db: Connection, session?: ClientSession): Promise<RootMemoRow | null> {
  return rootMemos(db).findOne({ isFinal: true }, null, { session }).sort('-_id').lean();
}

/** Those whose proofs must stay: the last on the chain, and the one on its way there. */
export async function editionsOnChain(db: Connection, session: ClientSession): Promise<number[]> {
  const newest = await rootMemos(db).findOne({}, null, { session }).sort('-_id').lean();
  return [await lastWritten(db, session), newest].flatMap((row) => row?.edition ?? []);
}

export async function presentLastMemo(db: Connection): Promise<RootMemoView | null> {
  const row = await lastWritten(db);
  if (!row?.attempt) return null;
  const { _id: day, treasury, edition, attempt } = row;
  return { day, treasury, edition, txSignature: attempt.signature };
}

async function todaysMemo(deps: Deps): Promise<RootMemoRow | null> {
  const { db, chain, now } = deps;
  const _id = dayOf(now());
  const known = await rootMemos(db).findById(_id).readConcern('majority').lean();
  if (known) return known;
  // The lost database may have written today's, and a second would look like a host with two.
  const restoredAt = lastRestoreAt(await readTimeline(deps));
  if (restoredAt !== undefined && dayOf(restoredAt) === _id) return null;
  const root = await roots(db).findOne().sort('-_id').readConcern('majority').lean();
  if (!root) return null;
  const $setOnInsert = {
    edition: root.edition,
    treasury: chain.depositAddress,
    text: rootMemo({ ...root, total: toDecimal(root.total) }),
    attempt: null,
    attempts: 0,
    signedAt: 0,
    isFinal: false,
  };
  const options = { upsert: true, returnDocument: 'after' } as const;
  return rootMemos(db).findByIdAndUpdate(_id, { $setOnInsert }, options).lean();
}

/** True while it is on its way. */
async function writeMemo(deps: Deps): Promise<boolean> {
  const { db, chain, now } = deps;
  const row = await todaysMemo(deps);
  if (!row || row.isFinal || row.treasury !== chain.depositAddress) return false;
  const { _id, attempts } = row;
  const [fate] = await fatesOf(chain.rpc, row.attempt ? [row.attempt] : []);
  if (fate?.is === 'landed') {
    await rootMemos(db).updateOne({ _id, attempts }, { isFinal: true });
    return false;
  }
  if (row.attempt && fate?.is === 'undecided') {
    await chain.rpc.sendTransaction(row.attempt.base64);
    return true;
  }
  if (attempts >= QUICK_TRIES && isWithin(4 * HOUR, row.signedAt, now())) return false;
  if (delayReasonIn(await lastHealth(db))) return false;

  const attempt = await signPublicMemo(chain, row.text, memoAddress(sha256, row.treasury, _id));
  const signed = { attempt, attempts: attempts + 1, signedAt: now() };
  const { modifiedCount } = await rootMemos(db).updateOne({ _id, attempts }, signed);
  if (modifiedCount > 0) await chain.rpc.sendTransaction(attempt.base64);
  return true;
}

export const ROOT_MEMO_JOB = 'write-root-memo';

export function rootMemoJob(deps: Deps): Job {
  let isOnItsWay = false;
  return {
    name: ROOT_MEMO_JOB,
    everyMs: 3_000,
    pauseMs: () => (isOnItsWay ? 3_000 : 5 * MINUTE),
    async run() {
      isOnItsWay = await writeMemo(deps);
    },
  };
}
